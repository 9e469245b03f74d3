package io.tandem.values.internal.exchange;

import io.tandem.values.ValueException;
import io.tandem.values.internal.format.Parcel;
import io.tandem.values.internal.format.Refusal;

/** What one rank sends to another: a value, or word of why there is none, so that nobody waits for it. */
sealed interface Letter {
    record Delivery(Parcel parcel) implements Letter {}

    record Regret(String reason) implements Letter {}

    /** Returns the parcel, or throws the reason. */
    static Parcel open(Letter letter) {
        return switch (letter) {
            case Delivery(Parcel parcel) -> parcel;
            case Regret(String reason) -> throw new ValueException(reason, null);
        };
    }

    /** Returns whether its parcel holds arrays of the user's own, or throws the reason. */
    static boolean lends(Letter letter) {
        return !open(letter).arrays().isEmpty();
    }

    static ValueException failure(String where, Throwable cause) {
        boolean ours = cause instanceof Refusal;
        return new ValueException(where + ": " + (ours ? cause.getMessage() : cause), ours ? cause.getCause() : cause);
    }
}
