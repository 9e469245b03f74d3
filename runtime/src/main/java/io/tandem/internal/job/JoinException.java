package io.tandem.internal.job;

/** Why a rank could not join, in words that are ready for the user. */
sealed class JoinException extends Exception {
    private static final long serialVersionUID = 1;

    JoinException(String message) {
        super(message);
    }

    /** The job had failed before this rank arrived, and its cause has been announced. */
    static final class JobHasFailed extends JoinException {
        private static final long serialVersionUID = 1;

        JobHasFailed(String message) {
            super(message);
        }
    }
}
