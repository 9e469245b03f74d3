package mpi;

import io.tandem.Grid;
import java.util.Arrays;

/** A communicator whose ranks form a grid, the last coordinate changing fastest. */
public class Cartcomm extends Intracomm {
    private final Grid grid;

    Cartcomm(Grid grid) {
        super(grid.communicator());
        this.grid = grid;
    }

    /** Returns the grid's shape and this rank's place in it. */
    public CartParms Get() {
        return new CartParms(grid.dimensions(), grid.periodic(), grid.coordinates());
    }

    /** Returns the rank at these coordinates. As in MPJ Express, they wrap around in every dimension. */
    public int Rank(int[] coords) {
        return Calls.get("Rank", () -> {
            int[] sizes = grid.dimensions();
            int[] wrapped = Arrays.copyOf(Calls.entries(coords, sizes.length, "coordinates"), sizes.length);
            Arrays.setAll(wrapped, i -> Math.floorMod(wrapped[i], sizes[i]));
            return grid.rankAt(wrapped);
        });
    }

    /** Returns a rank's coordinates. */
    public int[] Coords(int rank) {
        return Calls.get("Coords", () -> grid.coordinates(rank));
    }

    /** Returns this rank's partners when data moves {@code disp} places along a dimension. Off an edge, a partner is -1. */
    public ShiftParms Shift(int direction, int disp) {
        Grid.Shift shift = Calls.get("Shift", () -> grid.shift(direction, disp));
        return new ShiftParms(Math.max(shift.source(), MPI.UNDEFINED), Math.max(shift.destination(), MPI.UNDEFINED));
    }

    /** Collective: cuts the grid into grids of the remaining dimensions, and returns this rank's. */
    public Cartcomm Sub(boolean[] remain_dims) {
        return Calls.get("Sub", () -> {
            int count = grid.dimensions().length;
            Grid part = grid.subGrid(Arrays.copyOf(Calls.entries(remain_dims, count, "dimensions"), count));
            boolean isPoint = part.dimensions().length == 0;
            return new Cartcomm(isPoint ? Grid.over(part.communicator(), new int[] {1}, new boolean[1]) : part);
        });
    }

    /** Returns the rank that this one would have in another grid, or {@code UNDEFINED} if that has no place for it. */
    public int Map(int[] dims, boolean[] periods) {
        return Calls.get("Map", () -> {
            int places = 1;
            for (int size : Calls.entries(dims, 0, "dimensions")) {
                places = Math.multiplyExact(places, Calls.notNegative(size, "the dimension"));
            }
            if (places > Size()) {
                throw new IllegalArgumentException(Size() + " ranks cannot fill a grid of " + Arrays.toString(dims));
            }
            return Rank() < places ? Rank() : MPI.UNDEFINED;
        });
    }

    /**
     * Replaces the zeros in {@code dims} by sizes that are as equal as can be, so that the product is {@code nnodes}. If the
     * other entries do not allow that, it replaces them too, as MPJ Express always does.
     */
    public static void Dims_create(int nnodes, int[] dims) {
        int[] sizes = Calls.get("Dims_create", () -> {
            try {
                return Grid.balancedDimensions(nnodes, Calls.entries(dims, 0, "dimensions"));
            } catch (IllegalArgumentException _) {
                return Grid.balancedDimensions(nnodes, Calls.entries(dims, 0, "dimensions").length);
            }
        });
        System.arraycopy(sizes, 0, dims, 0, sizes.length);
    }

    /** Returns {@code ndims} sizes, as equal as can be, whose product is {@code nnodes}. */
    public static int[] Dims_create(int nnodes, int ndims) {
        return Calls.get("Dims_create", () -> Grid.balancedDimensions(nnodes, ndims));
    }

    @Override
    public int Topo_test() {
        return MPI.CART;
    }

    @Override
    public Object clone() {
        return Calls.get(
                "clone",
                () -> new Cartcomm(Grid.over(toCommunicator().duplicate(), grid.dimensions(), grid.periodic())));
    }
}
