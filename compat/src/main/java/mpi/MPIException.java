package mpi;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A call failed, and its error handler let the job go on. */
public final class MPIException extends Exception {
    private static final long serialVersionUID = 1;

    private final int errorClass;

    /** Makes an exception of class {@code ERR_OTHER}. */
    public MPIException(String message) {
        super(message);
        errorClass = MPI.ERR_OTHER;
    }

    /** Makes an exception of class {@code ERR_OTHER}. */
    public MPIException(Throwable cause) {
        super(cause);
        errorClass = MPI.ERR_OTHER;
    }

    MPIException(int errorClass, @Nullable String detail, @Nullable Throwable cause) {
        super(nameOf(errorClass) + ": " + detail, cause);
        this.errorClass = errorClass;
    }

    /** Returns the error's code, which is its class: the message has the details. */
    public int getErrorCode() {
        return errorClass;
    }

    /** Returns one of the {@code MPI.ERR_} constants. */
    public int getErrorClass() {
        return errorClass;
    }

    private static String nameOf(int errorClass) {
        try {
            for (Field constant : MPIConstants.class.getFields()) {
                if (constant.getName().startsWith("ERR_") && constant.getInt(null) == errorClass) {
                    return "MPI_" + constant.getName();
                }
            }
            return "MPI error " + errorClass;
        } catch (IllegalAccessException e) {
            throw new LinkageError("the constants are public", e);
        }
    }
}
