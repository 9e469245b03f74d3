package io.tandem.bench.internal;

import java.util.Locale;

/** Where a benchmark's buffers lie. */
public enum Memory {
    POOL,
    DIRECT,
    HEAP;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
