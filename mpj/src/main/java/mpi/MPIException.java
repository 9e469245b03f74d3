package mpi;

import mpjdev.MPJDevException;

/** A call failed. It is unchecked, and ends the job unless the program catches it. */
public class MPIException extends MPJDevException {
    private static final long serialVersionUID = 1;

    public MPIException() {
        super(null, null);
    }

    public MPIException(String message) {
        super(message, null);
    }

    public MPIException(Throwable cause) {
        super(String.valueOf(cause), cause);
    }

    MPIException(String message, Throwable cause) {
        super(message, cause);
    }
}
