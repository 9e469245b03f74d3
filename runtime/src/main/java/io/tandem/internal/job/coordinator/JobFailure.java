package io.tandem.internal.job.coordinator;

/**
 * Why a job ended.
 *
 * @param rank the rank at fault, or {@link #NO_RANK}
 * @param message names rank, host and cause, and may have many lines
 * @param exitCode what the launcher exits with
 */
public record JobFailure(int rank, String message, int exitCode) {
    public static final int NO_RANK = -1;
}
