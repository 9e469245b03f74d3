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

    static ValueException failure(String where, Throwable cause) {
        boolean ours = cause instanceof Refusal;
        return new ValueException(where + ": " + (ours ? cause.getMessage() : cause), ours ? cause.getCause() : cause);
    }
}
