package mpi;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The window of Tandem's behind a {@link Win}, and the checks of what a call gives it. */
final class WinState {
    private static final int ASSERTIONS =
            MPI.MODE_NOCHECK | MPI.MODE_NOPRECEDE | MPI.MODE_NOPUT | MPI.MODE_NOSTORE | MPI.MODE_NOSUCCEED;

    final ErrorScope errors;
    final int worldRank;
    final MemorySegment memory;
    final int ownUnitBytes;
    private final int[] unitBytesByRank;
    private @Nullable Window window;

    /** Collective. Tandem's window is of bytes, so that a displacement unit need not be the size of any type. */
    WinState(Supplier<MemorySegment> ownMemory, long unitBytes, CommState comm) throws MPIException {
        Communicator communicator = comm.open();
        errors = new ErrorScope(communicator.session());
        worldRank = communicator.session().rank();
        ownUnitBytes = (int) unitBytes;
        unitBytesByRank = new int[communicator.size()];
        try {
            memory = Fault.checkedTogether(communicator, "window", () -> {
                if (unitBytes <= 0 || unitBytes > Integer.MAX_VALUE) {
                    throw new Fault(
                            MPI.ERR_DISP, "a displacement unit of " + unitBytes + " bytes is not a positive int");
                }
                return ownMemory.get();
            });
            communicator.allgather(Span.of(new int[] {ownUnitBytes}), Span.of(unitBytesByRank));
            window = communicator.createWindow(Span.of(memory));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Window open() throws MPIException {
        if (window == null || Environment.finished) {
            throw errors.unusable(MPI.ERR_WIN, "the window has been freed");
        }
        return window;
    }

    void free() throws MPIException {
        run(Window::close);
        window = null;
    }

    <T> T call(Function<Window, T> action) throws MPIException {
        Window open = open();
        try {
            return action.apply(open);
        } catch (IndexOutOfBoundsException e) {
            throw errors.raise(new Fault(MPI.ERR_DISP, e));
        } catch (IllegalStateException e) {
            throw errors.raise(new Fault(MPI.ERR_RMA_SYNC, e));
        } catch (RuntimeException e) {
            throw errors.raise(e);
        }
    }

    void run(Consumer<Window> action) throws MPIException {
        call(open -> {
            action.accept(open);
            return open;
        });
    }

    void synchronize(int assertion, Consumer<Window> action) throws MPIException {
        run(window -> {
            if ((assertion & ~ASSERTIONS) != 0) {
                throw new Fault(MPI.ERR_ASSERT, assertion + " is not a combination of the MODE_NO constants");
            }
            action.accept(window);
        });
    }

    Request access(Function<Window, io.tandem.Request> access) throws MPIException {
        return new Request(call(access), errors);
    }

    int requireRank(int rank) {
        if ((rank < 0 && rank != MPI.PROC_NULL) || rank >= unitBytesByRank.length) {
            throw new Fault(
                    MPI.ERR_RANK, "target %d is not a rank of a window of %d".formatted(rank, unitBytesByRank.length));
        }
        return rank;
    }

    /** Returns the place that lies {@code disp} of the target's own units into its memory. */
    Target place(int rank, int disp) {
        if (rank == MPI.PROC_NULL) {
            return Target.at(rank, 0);
        }
        if (disp < 0) {
            throw new Fault(MPI.ERR_DISP, "displacement " + disp + " is negative");
        }
        return Target.at(rank, (long) disp * unitBytesByRank[requireRank(rank)]);
    }

    Target target(int rank, int disp, Datatype type) {
        return place(rank, disp).laidOutAs(type.layout());
    }

    /** The target is like a receive: it may have room for more than comes. */
    static Span fitting(Span data, int targetCount, Datatype targetType) {
        long room = Datatype.requireCommitted(targetType).bytesOf(targetCount);
        if (data.byteSize() > room) {
            throw new Fault(MPI.ERR_TRUNCATE, "%d bytes do not fit a target of %d".formatted(data.byteSize(), room));
        }
        return data;
    }

    /** Returns the start of {@code into} that the target's data fills. */
    static Span filled(Span into, int targetCount, Datatype targetType) {
        long bytes = Datatype.requireCommitted(targetType).bytesOf(targetCount);
        if (bytes == into.byteSize()) {
            return into;
        }
        if (bytes > into.byteSize()) {
            throw new Fault(MPI.ERR_TRUNCATE, "a target of %d bytes does not fit %d".formatted(bytes, into.byteSize()));
        }
        return into.as(into.layout().firstBytes(bytes), 1);
    }

    static Window.Lock lockOf(int lockType) {
        return switch (lockType) {
            case MPI.LOCK_SHARED -> Window.Lock.SHARED;
            case MPI.LOCK_EXCLUSIVE -> Window.Lock.EXCLUSIVE;
            default -> throw new Fault(MPI.ERR_LOCKTYPE, lockType + " is neither LOCK_SHARED nor LOCK_EXCLUSIVE");
        };
    }

    static MemorySegment allocate(@Nullable Buffer base, int size, int flavor) {
        if (flavor != Win.FLAVOR_PRIVATE && flavor != Win.FLAVOR_SHARED) {
            throw new Fault(MPI.ERR_ARG, "flavor " + flavor + " is neither FLAVOR_PRIVATE nor FLAVOR_SHARED");
        }
        return size <= capacityOf(base)
                ? memoryOf(base, size)
                : Arena.ofAuto().allocate(size * elementBytes(base), Long.BYTES);
    }

    static MemorySegment memoryOf(@Nullable Buffer base, int size) {
        if (size < 0 || size > capacityOf(base)) {
            throw new Fault(
                    MPI.ERR_SIZE, "size %d does not fit a buffer of %d elements".formatted(size, capacityOf(base)));
        }
        return base == null
                ? MemorySegment.NULL
                : MemorySegment.ofBuffer(base.duplicate().clear().limit(size));
    }

    private static int capacityOf(@Nullable Buffer base) {
        return base == null ? 0 : base.capacity();
    }

    static long elementBytes(@Nullable Buffer base) {
        return base == null ? 1 : Span.of(base).layout().byteSize();
    }
}
