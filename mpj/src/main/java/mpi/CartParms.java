package mpi;

/** A grid's shape, and one rank's place in it. */
public class CartParms {
    /** The number of ranks along each dimension. */
    public int[] dims;

    /** For each dimension, whether it wraps around. */
    public boolean[] periods;

    public int[] coords;

    public CartParms() {
        this(new int[0], new boolean[0], new int[0]);
    }

    CartParms(int[] dims, boolean[] periods, int[] coords) {
        this.dims = dims;
        this.periods = periods;
        this.coords = coords;
    }
}
