package mpjdev;

import org.jspecify.annotations.Nullable;

/** Programs may catch this in place of {@link mpi.MPIException}. */
public class MPJDevException extends RuntimeException {
    private static final long serialVersionUID = 1;

    protected MPJDevException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
