package io.tandem.internal.job;

/** Why a rank could not join, in words that are ready for the user. */
final class JoinException extends Exception {
    private static final long serialVersionUID = 1;

    JoinException(String message) {
        super(message);
    }
}
