package mpi;

import io.tandem.Communicator;
import io.tandem.Grid;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a grid, in row-major order. */
public final class CartComm extends Intracomm {
    private final @Nullable Grid grid;

    CartComm(@Nullable Grid grid) {
        super(grid == null ? null : grid.communicator());
        this.grid = grid;
    }

    /** Replaces the zeros in {@code dims} by sizes, as equal as can be and the largest first, that make {@code nnodes}. */
    public static void createDims(int nnodes, int[] dims) throws MPIException {
        int[] balanced =
                ErrorScope.LOCAL.call(() -> Fault.refusedAs(MPI.ERR_DIMS, () -> Grid.balancedDimensions(nnodes, dims)));
        System.arraycopy(balanced, 0, dims, 0, dims.length);
    }

    @Override
    public CartComm dup() throws MPIException {
        return (CartComm) super.dup();
    }

    @Override
    public CartComm iDup() throws MPIException {
        return (CartComm) super.iDup();
    }

    @Override
    public CartComm dupWithInfo(Info info) throws MPIException {
        return (CartComm) super.dupWithInfo(info);
    }

    @Override
    public CartComm clone() {
        return (CartComm) super.clone();
    }

    /** Returns the grid's shape and this rank's place in it. */
    public CartParms getTopo() throws MPIException {
        requireOpen();
        return new CartParms(
                topology().dimensions(), topology().periodic(), topology().coordinates());
    }

    /** Returns the rank at these coordinates. That of a periodic dimension wraps around. */
    public int getRank(int[] coords) throws MPIException {
        int dimensions = getTopo().getDimCount();
        return state.errors.call(() ->
                topology().rankAt(Arrays.copyOf(Fault.requireEntries(coords, dimensions, "coordinates"), dimensions)));
    }

    /** Returns a rank's coordinates. */
    public int[] getCoords(int rank) throws MPIException {
        return requireOpen()
                .call(() -> Fault.refusedAs(MPI.ERR_RANK, () -> topology().coordinates(rank)));
    }

    /** Returns this rank's partners when data moves {@code disp} places along dimension {@code direction}. */
    public ShiftParms shift(int direction, int disp) throws MPIException {
        Grid.Shift shift = requireOpen()
                .call(() -> Fault.refusedAs(MPI.ERR_DIMS, () -> topology().shift(direction, disp)));
        return new ShiftParms(shift.source(), shift.destination());
    }

    /** Cuts the grid into grids of the dimensions that remain, and returns this rank's. */
    public CartComm sub(boolean[] remainDims) throws MPIException {
        int dimensions = getTopo().getDimCount();
        return parentOf(state.errors.call(() -> new CartComm(topology().subGrid(flags(remainDims, dimensions)))));
    }

    /** Returns the rank that {@link #createCart} would give the caller, or {@code UNDEFINED} if it would give none. */
    public int map(int[] dims, boolean[] periods) throws MPIException {
        return requireOpen().call(() -> {
            long places = 1;
            for (int length : dims) {
                places *= length;
                if (places < 1 || places > state.size) {
                    throw new Fault(
                            MPI.ERR_DIMS,
                            "%d ranks cannot fill a grid of %s".formatted(state.size, Arrays.toString(dims)));
                }
            }
            return state.rank < places ? state.rank : MPI.UNDEFINED;
        });
    }

    @Override
    int topologyKind() {
        return MPI.CART;
    }

    @Override
    Grid topology() {
        return Objects.requireNonNull(grid);
    }

    @Override
    CartComm alike(Communicator duplicate) {
        return new CartComm(
                Grid.over(duplicate, topology().dimensions(), topology().periodic()));
    }

    /** Programs that come from C pass arrays with room for more dimensions than they use. */
    static boolean[] flags(boolean[] given, int dimensions) {
        return Arrays.copyOf(Fault.requireEntries(given, dimensions, "flags"), dimensions);
    }
}
