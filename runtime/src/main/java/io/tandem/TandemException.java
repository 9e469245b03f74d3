package io.tandem;

import org.jspecify.annotations.Nullable;

/**
 * Communication failed. A mistake that shows in the call itself is an {@link IllegalArgumentException}, an {@link
 * IndexOutOfBoundsException} or an {@link IllegalStateException} instead.
 */
public final class TandemException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong, for programs that act on it. */
    public enum Reason {
        /** A message was longer than its receive. Only that request failed. */
        TRUNCATED,
        /** Ranks disagreed on a message's type, or on a collective's kind, sizes or arguments. Only that call failed. */
        MISMATCH,
        /** A user's reduction threw. Only that collective failed. */
        REDUCTION_FAILED,
        /** The target refused a one-sided access. Only that access failed. */
        ACCESS_REFUSED,
        /** The request needs a rank that has closed its session. */
        PEER_CLOSED,
        /** This session closed while the request was pending. */
        CLOSED,
        /** A rank died or aborted, or a link broke. The session can only be closed. */
        JOB_FAILED,
        /** The session could not join its job, or could not start or reach another. */
        JOIN_FAILED,
        /** The deadline passed. The request is still pending and still owns its buffer. */
        TIMED_OUT,
        /** The thread was interrupted, and its interrupt flag is still set. A blocking receive or collective is over. */
        INTERRUPTED,
        /** The pool has reached its limit. */
        POOL_EXHAUSTED,
        /** The arena of a buffer was closed while its request was pending. Only that request and its counterpart failed. */
        ARENA_CLOSED,
        /** A file system refused a call, or a file is malformed. The cause says how. Only that call failed. */
        FILE_FAILED,

        /** In a job that survives: the request needs a rank that has died. What does not need that rank goes on. */
        PEER_FAILED,

        /** A rank has revoked the communicator. */
        REVOKED,

        /** Another rank gave the collective up, because its thread was interrupted. Only that call failed. */
        PEER_INTERRUPTED
    }

    private final Reason reason;

    public TandemException(Reason reason, String message) {
        this(reason, message, null);
    }

    public TandemException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
