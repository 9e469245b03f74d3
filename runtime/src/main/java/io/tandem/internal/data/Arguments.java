package io.tandem.internal.data;

import java.util.Objects;

/** Checks of what users pass, with messages that name the value. */
public final class Arguments {
    private Arguments() {}

    public static long notNegative(long value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " " + value + " is negative");
        }
        return value;
    }

    /** Returns {@code value} as the one class that implements its public interface. */
    public static <T> T ours(Object value, Class<T> implementation, String interfaceName) {
        if (!implementation.isInstance(value)) {
            throw foreign(value, interfaceName);
        }
        return implementation.cast(value);
    }

    /** Returns the error for a user's own implementation of an interface that only Tandem may implement. */
    static IllegalArgumentException foreign(Object value, String interfaceName) {
        Objects.requireNonNull(value, () -> "the " + interfaceName + " is null");
        return new IllegalArgumentException("%s cannot be used: only the methods of %s can make one"
                .formatted(value.getClass().getName(), interfaceName));
    }

    static void requireSameLength(int length, String what, int otherLength, String otherWhat) {
        if (length != otherLength) {
            throw new IllegalArgumentException(
                    "there are %d %s but %d %s".formatted(length, what, otherLength, otherWhat));
        }
    }
}
