package mpi;

import io.tandem.Session;
import io.tandem.TandemException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The error handler of one communicator or window. Every unchecked failure of a call on it ends up here. */
final class ErrorScope {
    /** For calls on datatypes, groups and the like, which belong to no communicator. */
    static final ErrorScope LOCAL = new ErrorScope(null);

    private final @Nullable Session session;

    /** Null stands for the default, so that this class can initialise before {@link MPI} does. */
    private volatile @Nullable Errhandler handler;

    ErrorScope(@Nullable Session session) {
        this.session = session;
    }

    Errhandler handler() {
        return Objects.requireNonNullElse(handler, MPI.ERRORS_ARE_FATAL);
    }

    void setHandler(@Nullable Errhandler handler) throws MPIException {
        if (handler == null) {
            throw raise(MPI.ERR_ARG, "the error handler is null");
        }
        this.handler = handler;
    }

    /** For calls off the hot path. Those on it catch for themselves, since a lambda's first use takes milliseconds. */
    <T extends @Nullable Object> T call(Supplier<T> action) throws MPIException {
        try {
            return action.get();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    void run(Runnable action) throws MPIException {
        try {
            action.run();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    MPIException raise(int errorClass, String message) {
        return handle(new MPIException(errorClass, message, null));
    }

    /** Applies the handler, and returns the exception for the caller to throw if this process is still there. */
    MPIException raise(RuntimeException failure) {
        return handle(translate(failure));
    }

    /** For a call after {@code Finalize} or {@code free}. Without a handler that returns, the error belongs to no object. */
    MPIException unusable(int errorClass, String message) {
        if (Environment.finished) {
            return Environment.notRunning();
        }
        return (handler().isFatal() ? LOCAL : this).raise(errorClass, message);
    }

    /** Applies the handler to an error of the program's own, which under {@code ERRORS_RETURN} does nothing. */
    void callHandler(int errorCode) throws MPIException {
        if (handler().isFatal()) {
            throw raise(errorCode, "the program called its error handler");
        }
    }

    static MPIException translate(RuntimeException failure) {
        Throwable cause = failure instanceof Fault ? failure.getCause() : failure;
        return new MPIException(errorClassOf(failure), failure.getMessage(), cause);
    }

    private MPIException handle(MPIException error) {
        Session job = jobToEnd();
        // A job that has failed is ending already, and the rank at fault has said why.
        if (job != null && error.getErrorClass() != MPI.ERR_PROC_ABORTED) {
            StringWriter stack = new StringWriter();
            error.printStackTrace(new PrintWriter(stack));
            System.err.print("Rank %d ends the job, because its error handler is not MPI.ERRORS_RETURN:%n%s"
                    .formatted(job.rank(), stack));
            try {
                job.abort(Math.clamp(error.getErrorClass(), 1, 255));
            } catch (TandemException | IllegalStateException withoutLauncher) {
                error.addSuppressed(withoutLauncher);
            }
        }
        return error;
    }

    private @Nullable Session jobToEnd() {
        if (Environment.finished) {
            return null;
        }
        if (session != null) {
            return handler().isFatal() ? session : null;
        }
        // MPI 3 gives these errors to COMM_WORLD and MPI 4 to COMM_SELF, so a program may have asked either to return.
        Environment environment = Environment.current();
        boolean fatal = MPI.COMM_WORLD.state.errors.handler().isFatal()
                && MPI.COMM_SELF.state.errors.handler().isFatal();
        return fatal && environment != null ? environment.session() : null;
    }

    private static int errorClassOf(RuntimeException failure) {
        return switch (failure) {
            case Fault fault -> fault.errorClass();
            case TandemException tandem -> errorClassOf(tandem.reason());
            case IllegalArgumentException _, IndexOutOfBoundsException _, NullPointerException _ -> MPI.ERR_ARG;
            default -> MPI.ERR_OTHER;
        };
    }

    private static int errorClassOf(TandemException.Reason reason) {
        return switch (reason) {
            case TRUNCATED -> MPI.ERR_TRUNCATE;
            case MISMATCH -> MPI.ERR_NOT_SAME;
            case REDUCTION_FAILED -> MPI.ERR_OP;
            case ACCESS_REFUSED -> MPI.ERR_RMA_CONFLICT;
            case JOB_FAILED -> MPI.ERR_PROC_ABORTED;
            case PEER_FAILED -> MPI.ERR_PROC_FAILED;
            case REVOKED -> MPI.ERR_REVOKED;
            case ARENA_CLOSED -> MPI.ERR_BUFFER;
            case FILE_FAILED -> MPI.ERR_IO;
            case POOL_EXHAUSTED -> MPI.ERR_NO_MEM;
            case TIMED_OUT, INTERRUPTED -> MPI.ERR_PENDING;
            case PEER_CLOSED, PEER_INTERRUPTED, CLOSED, JOIN_FAILED -> MPI.ERR_OTHER;
        };
    }
}
