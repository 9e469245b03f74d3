package io.tandem.cannon;

import org.jspecify.annotations.Nullable;

/**
 * A file or a size was refused. Every rank of the collective call throws it, with the same message, so the ranks are
 * still in step and the session can go on.
 */
public final class CannonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CannonException(String message) {
        this(message, null);
    }

    public CannonException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
