package mpi;

/** A grid's shape, and one rank's place in it. */
public final class CartParms {
    private final int[] dims;
    private final boolean[] periods;
    private final int[] coords;

    CartParms(int[] dims, boolean[] periods, int[] coords) {
        this.dims = dims;
        this.periods = periods;
        this.coords = coords;
    }

    /** Returns the number of dimensions. */
    public int getDimCount() {
        return dims.length;
    }

    /** Returns the number of ranks along dimension i. */
    public int getDim(int i) {
        return dims[i];
    }

    /** Returns whether dimension i wraps around. */
    public boolean getPeriod(int i) {
        return periods[i];
    }

    /** Returns the rank's coordinate in dimension i. */
    public int getCoord(int i) {
        return coords[i];
    }
}
