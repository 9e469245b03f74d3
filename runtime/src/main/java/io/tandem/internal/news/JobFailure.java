package io.tandem.internal.news;

import io.tandem.TandemException;
import java.util.Arrays;

/**
 * Why a job ended.
 *
 * @param rank the rank at fault, or {@link #NO_RANK}
 * @param message names rank, host and cause, and may have many lines
 * @param exitCode what the launcher exits with
 */
public record JobFailure(int rank, String message, int exitCode) {
    public static final int NO_RANK = -1;

    private static final int MAX_CAUSES = 32;

    /** Returns whether another rank's end would explain what was thrown. */
    public static boolean isFollowOn(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof TandemException e
                    && (e.reason() == TandemException.Reason.PEER_CLOSED
                            || e.reason() == TandemException.Reason.PEER_FAILED
                            || e.reason() == TandemException.Reason.PEER_INTERRUPTED
                            || e.reason() == TandemException.Reason.MISMATCH
                            || e.reason() == TandemException.Reason.JOB_FAILED)) {
                // A call from a finally block may have replaced the real cause.
                return Arrays.stream(e.getSuppressed()).allMatch(TandemException.class::isInstance);
            }
            cause = cause.getCause();
        }
        return false;
    }
}
