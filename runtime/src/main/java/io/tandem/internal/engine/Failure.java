package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import org.jspecify.annotations.Nullable;

/** Why an operation failed. It becomes an exception in the thread that asks, and so gets that thread's stack. */
public record Failure(Reason reason, String text, @Nullable Throwable cause) {
    public Failure(Reason reason, String text) {
        this(reason, text, null);
    }
}
