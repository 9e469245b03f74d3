package mpi;

import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Win}: its window, every rank's displacement unit, and its handler, name and attributes. */
abstract class WinHandle implements Freeable {
    private final Attributes attributes = new Attributes(Attributes.Owner.WINDOW);
    private final ErrorScope errors;
    private final int worldRank;
    private final MemorySegment memory;
    private final int ownUnitBytes;
    private final int[] unitBytesByRank;
    private @Nullable Window window;
    private Map<String, String> hints;
    private String name = "";

    /** Collective. Tandem's window is of bytes, so that a displacement unit need not be the size of any type. */
    WinHandle(Supplier<MemorySegment> ownMemory, long unitBytes, Info info, Comm comm) throws MPIException {
        Communicator communicator = comm.open();
        if (unitBytes <= 0 || unitBytes > Integer.MAX_VALUE) {
            throw comm.errors()
                    .raise(MPI.ERR_DISP, "a displacement unit of " + unitBytes + " bytes is not a positive int");
        }
        errors = new ErrorScope(communicator.session());
        worldRank = communicator.session().rank();
        hints = Info.merge(Map.of(), info);
        ownUnitBytes = (int) unitBytes;
        unitBytesByRank = new int[communicator.size()];
        try {
            memory = ownMemory.get();
            communicator.allgather(Span.of(new int[] {ownUnitBytes}), Span.of(unitBytesByRank));
            window = communicator.createWindow(Span.of(memory));
        } catch (RuntimeException e) {
            throw comm.errors().raise(e);
        }
    }

    /** Collective: waits until no rank accesses the window, and frees it. */
    @Override
    public void free() throws MPIException {
        run(Window::close);
        window = null;
    }

    /** Returns the ranks that share the window. */
    public Group getGroup() throws MPIException {
        return new Group(open().group(), worldRank);
    }

    /** Sets what a failed call on the window does. The communicator's handler is not inherited. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        open();
        errors.setHandler(errhandler);
    }

    /** Returns what a failed call on the window does. */
    public Errhandler getErrhandler() throws MPIException {
        open();
        return errors.handler();
    }

    /** Ends the job, unless the error handler is {@code ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        open();
        errors.callHandler(errorCode);
    }

    /** Names the window on this rank. A name is cut to fewer than {@code MAX_OBJECT_NAME} characters. */
    public void setName(String name) throws MPIException {
        open();
        this.name = errors.call(() -> Handles.name(name));
    }

    /** Returns the name, which is empty if none was given. */
    public String getName() throws MPIException {
        open();
        return name;
    }

    /** Adds to the window's hints. */
    public void setInfo(Info info) throws MPIException {
        open();
        hints = Info.merge(hints, info);
    }

    /** Returns a copy of the hints. */
    public Info getInfo() throws MPIException {
        open();
        return Info.of(hints);
    }

    /** Keeps a copy of a serializable value. */
    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        open();
        attributes.set(keyval, value, errors);
    }

    /** Returns {@code WIN_BASE}, {@code WIN_SIZE} or {@code WIN_DISP_UNIT} in bytes, a copy of a value, or null. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        open();
        return switch (keyval) {
            case MPI.WIN_BASE -> memory.address();
            case MPI.WIN_SIZE -> Handles.intOrUndefined(memory.byteSize());
            case MPI.WIN_DISP_UNIT -> ownUnitBytes;
            default -> attributes.get(keyval, errors);
        };
    }

    /** Removes the value, if there is one. */
    public void deleteAttr(int keyval) throws MPIException {
        open();
        attributes.delete(keyval, errors);
    }

    final <T> T call(Function<Window, T> action) throws MPIException {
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

    final void run(Consumer<Window> action) throws MPIException {
        call(open -> {
            action.accept(open);
            return open;
        });
    }

    final ErrorScope errors() {
        return errors;
    }

    /** Returns whether a hint is set to true, in any of the ways to write that. */
    final boolean hasHint(String key) {
        String value = hints.get(key);
        return value != null && value.strip().matches("(?i)true|yes|[-+]?0*[1-9][0-9]*");
    }

    final int requireRank(int rank) {
        if ((rank < 0 && rank != MPI.PROC_NULL) || rank >= unitBytesByRank.length) {
            throw new Fault(
                    MPI.ERR_RANK, "target %d is not a rank of a window of %d".formatted(rank, unitBytesByRank.length));
        }
        return rank;
    }

    /** Returns the place that lies {@code disp} of the target's own units into its memory. */
    final Target place(int rank, int disp) {
        if (rank == MPI.PROC_NULL) {
            return Target.at(rank, 0);
        }
        if (disp < 0) {
            throw new Fault(MPI.ERR_DISP, "displacement " + disp + " is negative");
        }
        return Target.at(rank, (long) disp * unitBytesByRank[requireRank(rank)]);
    }

    private Window open() throws MPIException {
        if (Environment.isFinished()) {
            throw Environment.notRunning();
        }
        if (window == null) {
            throw (errors.handler().isFatal() ? ErrorScope.LOCAL : errors)
                    .raise(MPI.ERR_WIN, "the window has been freed");
        }
        return window;
    }
}
