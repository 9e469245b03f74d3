package mpi;

import io.tandem.Span;
import io.tandem.Window;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the ranks of a communicator read and write without its owner calling anything. An access needs an epoch:
 * after {@link #fence}, between {@link #start} and {@link #complete}, or under a lock. Assertions are only hints.
 *
 * <p>Making a window is collective. Sizes and displacement units count elements of the buffer that is given.
 */
public final class Win extends WinAccesses implements Freeable {
    public static final int WIN_NULL = 0;
    public static final int FLAVOR_PRIVATE = 0;
    public static final int FLAVOR_SHARED = 1;

    private static final int ASSERTIONS =
            MPI.MODE_NOCHECK | MPI.MODE_NOPRECEDE | MPI.MODE_NOPUT | MPI.MODE_NOSTORE | MPI.MODE_NOSUCCEED;

    /** Null unless the window is dynamic. */
    private @Nullable Set<Buffer> attached;

    /** Opens the first {@code size} elements of {@code base} to the other ranks. */
    public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        super(() -> memoryOf(base, size), dispUnit * elementBytes(base), info, comm);
    }

    /**
     * Makes a window of {@code size} elements, which lie in {@code base} if it has room for them and otherwise in memory
     * of the window's own.
     *
     * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}, which act alike
     */
    public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor) throws MPIException {
        super(() -> allocate(base, size, flavor), dispUnit * elementBytes(base), info, comm);
    }

    /**
     * Makes a dynamic window. It synchronises like any other, but no access can reach what is attached to it: that takes
     * an address, which this API can neither find nor pass.
     */
    public Win(Info info, Comm comm) throws MPIException {
        this(null, 0, 1, info, comm);
        attached = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    /** Returns a new key for attributes of windows. */
    public static int createKeyval() throws MPIException {
        return Attributes.createKey(Attributes.Owner.WINDOW);
    }

    /** Retires a key. Attributes that are set under it stay. */
    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(Attributes.Owner.WINDOW, keyval);
    }

    /** Attaches a buffer to a dynamic window. */
    public void attach(Buffer base, int size) throws MPIException {
        run(_ -> {
            memoryOf(base, size);
            attached().add(base);
        });
    }

    /** Detaches a buffer that {@link #attach} was given. */
    public void detach(Buffer base) throws MPIException {
        run(_ -> {
            if (!attached().remove(base)) {
                throw new Fault(MPI.ERR_BASE, "the buffer is not attached to this window");
            }
        });
    }

    /** Collective: completes every rank's accesses and opens an epoch to all ranks. */
    public void fence(int assertion) throws MPIException {
        synchronize(assertion, Window::fence);
    }

    /** Opens an epoch to the group's ranks. Waits until each has posted. */
    public void start(Group group, int assertion) throws MPIException {
        synchronize(assertion, window -> window.start(Group.membersOf(group, window.group())));
    }

    /** Completes this rank's accesses and ends the epoch that {@link #start} opened. */
    public void complete() throws MPIException {
        run(Window::complete);
    }

    /** Lets the group's ranks access this rank's memory, until {@link #waitFor}. */
    public void post(Group group, int assertion) throws MPIException {
        synchronize(assertion, window -> window.post(Group.membersOf(group, window.group())));
    }

    /** Waits until every rank named in {@link #post} has completed. */
    public void waitFor() throws MPIException {
        run(Window::await);
    }

    /** Returns whether {@link #waitFor} would return at once, and if so ends the exposure as it does. */
    public boolean test() throws MPIException {
        return call(Window::test);
    }

    /** Waits for a {@code LOCK_SHARED} or {@code LOCK_EXCLUSIVE} on one rank's memory, and opens an epoch to it. */
    public void lock(int lockType, int rank, int assertion) throws MPIException {
        synchronize(assertion, window -> lockable(window).lock(lockOf(lockType), requireRank(rank)));
    }

    /** Completes the accesses to one rank and gives up its lock. */
    public void unlock(int rank) throws MPIException {
        run(window -> window.unlock(requireRank(rank)));
    }

    /** Takes a shared lock on every rank's memory. */
    public void lockAll(int assertion) throws MPIException {
        synchronize(assertion, window -> lockable(window).lockAll());
    }

    /** Completes all accesses and gives up the locks that {@link #lockAll} took. */
    public void unlockAll() throws MPIException {
        run(Window::unlockAll);
    }

    /** Completes the accesses to one locked rank, here and there. */
    public void flush(int targetRank) throws MPIException {
        run(window -> window.flush(requireRank(targetRank)));
    }

    /** Completes the accesses to every locked rank. */
    public void flushAll() throws MPIException {
        run(Window::flushAll);
    }

    /** Frees the buffers of the accesses to one locked rank. It is a {@link #flush}. */
    public void flushLocal(int targetRank) throws MPIException {
        flush(targetRank);
    }

    /** Frees the buffers of all accesses. It is a {@link #flushAll}. */
    public void flushLocalAll() throws MPIException {
        flushAll();
    }

    /** Orders this thread's own use of the memory with other ranks' completed accesses. */
    public void sync() throws MPIException {
        run(Window::sync);
    }

    private void synchronize(int assertion, Consumer<Window> action) throws MPIException {
        run(window -> {
            if ((assertion & ~ASSERTIONS) != 0) {
                throw new Fault(MPI.ERR_ASSERT, assertion + " is not a combination of the MODE_NO constants");
            }
            action.accept(window);
        });
    }

    private Window lockable(Window window) {
        if (hasHint("no_locks")) {
            throw new Fault(MPI.ERR_RMA_SYNC, "the window cannot be locked, because its info sets no_locks");
        }
        return window;
    }

    private Set<Buffer> attached() {
        if (attached == null) {
            throw new Fault(MPI.ERR_WIN, "only a dynamic window, from new Win(info, comm), has buffers attached");
        }
        return attached;
    }

    private static Window.Lock lockOf(int lockType) {
        return switch (lockType) {
            case MPI.LOCK_SHARED -> Window.Lock.SHARED;
            case MPI.LOCK_EXCLUSIVE -> Window.Lock.EXCLUSIVE;
            default -> throw new Fault(MPI.ERR_LOCKTYPE, lockType + " is neither LOCK_SHARED nor LOCK_EXCLUSIVE");
        };
    }

    private static MemorySegment allocate(@Nullable Buffer base, int size, int flavor) {
        if (flavor != FLAVOR_PRIVATE && flavor != FLAVOR_SHARED) {
            throw new Fault(MPI.ERR_ARG, "flavor " + flavor + " is neither FLAVOR_PRIVATE nor FLAVOR_SHARED");
        }
        return size <= capacityOf(base)
                ? memoryOf(base, size)
                : Arena.ofAuto().allocate(size * elementBytes(base), Long.BYTES);
    }

    private static MemorySegment memoryOf(@Nullable Buffer base, int size) {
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

    private static long elementBytes(@Nullable Buffer base) {
        return base == null ? 1 : Span.of(base).layout().byteSize();
    }
}
