package mpi;

import static mpi.WinState.allocate;
import static mpi.WinState.elementBytes;
import static mpi.WinState.filled;
import static mpi.WinState.fitting;
import static mpi.WinState.lockOf;
import static mpi.WinState.memoryOf;

import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Memory that the ranks of a communicator read and write without its owner calling anything. An access needs an epoch:
 * after {@link #fence}, between {@link #start} and {@link #complete}, or under a lock. Assertions are only hints.
 * An access owns its buffers until its epoch ends, until a flush, or until its request is done. Its displacement counts
 * the target's own units.
 *
 * <p>Making a window is collective. Sizes and displacement units count elements of the buffer that is given.
 */
public final class Win extends NamedHandle implements Freeable {
    public static final int WIN_NULL = 0;
    public static final int FLAVOR_PRIVATE = 0;
    public static final int FLAVOR_SHARED = 1;

    private final WinState state;

    /** Null unless the window is dynamic. */
    private @Nullable Set<Buffer> attached;

    /** Opens the first {@code size} elements of {@code base} to the other ranks. */
    public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(() -> memoryOf(base, size), dispUnit * elementBytes(base), info, comm);
    }

    /**
     * Makes a window of {@code size} elements, which lie in {@code base} if it has room for them and otherwise in memory
     * of the window's own.
     *
     * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}, which act alike
     */
    public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor) throws MPIException {
        this(() -> allocate(base, size, flavor), dispUnit * elementBytes(base), info, comm);
    }

    /**
     * Makes a dynamic window. It synchronises like any other, but no access can reach what is attached to it: that takes
     * an address, which this API can neither find nor pass.
     */
    public Win(Info info, Comm comm) throws MPIException {
        this(null, 0, 1, info, comm);
        attached = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private Win(Supplier<MemorySegment> memory, long unitBytes, Info info, Comm comm) throws MPIException {
        super(Attributes.Owner.WINDOW);
        hints = Info.merge(hints, info);
        state = new WinState(memory, unitBytes, comm.state);
    }

    /** Collective: waits until no rank accesses the window, and frees it. */
    @Override
    public void free() throws MPIException {
        state.free();
    }

    /** Returns the ranks that share the window. */
    public Group getGroup() throws MPIException {
        return new Group(state.open().group(), state.worldRank);
    }

    /** Returns {@code WIN_BASE}, {@code WIN_SIZE} or {@code WIN_DISP_UNIT} in bytes, a copy of a value, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        state.open();
        return switch (keyval) {
            case MPI.WIN_BASE -> state.memory.address();
            case MPI.WIN_SIZE -> Handles.intOrUndefined(state.memory.byteSize());
            case MPI.WIN_DISP_UNIT -> state.ownUnitBytes;
            default -> attributes.get(keyval, state.errors);
        };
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
        state.run(_ -> {
            memoryOf(base, size);
            attached().add(base);
        });
    }

    /** Detaches a buffer that {@link #attach} was given. */
    public void detach(Buffer base) throws MPIException {
        state.run(_ -> {
            if (!attached().remove(base)) {
                throw new Fault(MPI.ERR_BASE, "the buffer is not attached to this window");
            }
        });
    }

    /** Collective: completes every rank's accesses and opens an epoch to all ranks. */
    public void fence(int assertion) throws MPIException {
        state.synchronize(assertion, Window::fence);
    }

    /** Opens an epoch to the group's ranks. Waits until each has posted. */
    public void start(Group group, int assertion) throws MPIException {
        state.synchronize(assertion, window -> window.start(Group.membersOf(group, window.group())));
    }

    /** Completes this rank's accesses and ends the epoch that {@link #start} opened. */
    public void complete() throws MPIException {
        state.run(Window::complete);
    }

    /** Lets the group's ranks access this rank's memory, until {@link #waitFor}. */
    public void post(Group group, int assertion) throws MPIException {
        state.synchronize(assertion, window -> window.post(Group.membersOf(group, window.group())));
    }

    /** Waits until every rank named in {@link #post} has completed. */
    public void waitFor() throws MPIException {
        state.run(Window::await);
    }

    /** Returns whether {@link #waitFor} would return at once, and if so ends the exposure as it does. */
    public boolean test() throws MPIException {
        return state.call(Window::test);
    }

    /** Waits for a {@code LOCK_SHARED} or {@code LOCK_EXCLUSIVE} on one rank's memory, and opens an epoch to it. */
    public void lock(int lockType, int rank, int assertion) throws MPIException {
        state.synchronize(assertion, window -> lockable(window).lock(lockOf(lockType), state.requireRank(rank)));
    }

    /** Completes the accesses to one rank and gives up its lock. */
    public void unlock(int rank) throws MPIException {
        state.run(window -> window.unlock(state.requireRank(rank)));
    }

    /** Takes a shared lock on every rank's memory. */
    public void lockAll(int assertion) throws MPIException {
        state.synchronize(assertion, window -> lockable(window).lockAll());
    }

    /** Completes all accesses and gives up the locks that {@link #lockAll} took. */
    public void unlockAll() throws MPIException {
        state.run(Window::unlockAll);
    }

    /** Completes the accesses to one locked rank, here and there. */
    public void flush(int targetRank) throws MPIException {
        state.run(window -> window.flush(state.requireRank(targetRank)));
    }

    /** Completes the accesses to every locked rank. */
    public void flushAll() throws MPIException {
        state.run(Window::flushAll);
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
        state.run(Window::sync);
    }

    /** Writes at the target. */
    public void put(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        rPut(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** A {@link #put} with a request. */
    public Request rPut(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return state.access(window -> {
            Span data = fitting(Buffers.span(origin, orgCount, orgType), targetCount, targetType);
            return window.put(data, state.target(targetRank, targetDisp, targetType));
        });
    }

    /** Reads from the target. */
    public void get(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        rGet(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** A {@link #get} with a request. */
    public Request rGet(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return state.access(window -> {
            Span into = filled(Buffers.span(origin, orgCount, orgType), targetCount, targetType);
            return window.get(into, state.target(targetRank, targetDisp, targetType));
        });
    }

    /** Combines into the target by a predefined operation, atomically for each element. */
    public void accumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        rAccumulate(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
    }

    /** An {@link #accumulate} with a request. */
    public Request rAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return state.access(window -> {
            Span data = fitting(Buffers.typed(origin, orgCount, orgType), targetCount, targetType);
            return window.accumulate(data, state.target(targetRank, targetDisp, targetType), Op.forWindow(op, orgType));
        });
    }

    /** As {@link #accumulate}, and stores what the target held before. {@code NO_OP} ignores the origin. */
    public void getAccumulate(
            @Nullable Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        rGetAccumulate(
                origin,
                orgCount,
                orgType,
                resultAddr,
                resultCount,
                resultType,
                targetRank,
                targetDisp,
                targetCount,
                targetType,
                op);
    }

    /** A {@link #getAccumulate} with a request. */
    public Request rGetAccumulate(
            @Nullable Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return state.access(window -> {
            Span previous = filled(Buffers.typed(resultAddr, resultCount, resultType), targetCount, targetType);
            Span data = op == MPI.NO_OP
                    ? Span.EMPTY
                    : fitting(Buffers.typed(origin, orgCount, orgType), targetCount, targetType);
            Target target = state.target(targetRank, targetDisp, targetType);
            return window.getAccumulate(data, previous, target, Op.forWindow(op, resultType));
        });
    }

    /** A {@link #getAccumulate} of one element. */
    public void fetchAndOp(
            @Nullable Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        getAccumulate(origin, 1, dataType, resultAddr, 1, dataType, targetRank, targetDisp, 1, dataType, op);
    }

    /** Replaces one element by {@code origin}'s if it equals {@code compareAddr}'s, and stores what it was before. */
    public void compareAndSwap(
            Buffer origin, Buffer compareAddr, Buffer resultAddr, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        state.access(window -> window.compareAndSwap(
                Buffers.typed(compareAddr, 1, targetType),
                Buffers.typed(origin, 1, targetType),
                Buffers.typed(resultAddr, 1, targetType),
                state.place(targetRank, targetDisp)));
    }

    @Override
    ErrorScope requireOpen() throws MPIException {
        state.open();
        return state.errors;
    }

    private Window lockable(Window window) {
        if (hints.getOrDefault("no_locks", "").strip().matches("(?i)true|yes|[-+]?0*[1-9][0-9]*")) {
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
}
