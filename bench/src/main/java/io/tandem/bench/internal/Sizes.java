package io.tandem.bench.internal;

import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The user's bounds on sizes in bytes. Where one is missing, each benchmark has its own. */
public record Sizes(@Nullable Long min, @Nullable Long max) {
    public static final long KIB = 1L << 10;
    public static final long MIB = 1L << 20;
    public static final long LIMIT = 1L << 30;

    public Sizes {
        if (min != null && max != null && min > max) {
            throw new IllegalArgumentException("--min-size (" + min + ") is above --max-size (" + max + ")");
        }
    }

    /** Returns the size within the bounds that is nearest to a benchmark's usual one. */
    public long nearest(long usual) {
        return Math.clamp(usual, min == null ? 1 : min, max == null ? LIMIT : max);
    }

    /** Returns both ends of the range and the powers of two between them, each rounded up to whole units. */
    public List<Long> sweep(long unit, long usualMax) {
        long first = nearest(1);
        long last = max == null ? nearest(usualMax) : max;
        LongStream below = LongStream.iterate(first, size -> size < last, size -> 2 * Long.highestOneBit(size));
        return LongStream.concat(below, LongStream.of(last))
                .map(size -> Math.ceilDiv(size, unit) * unit)
                .distinct()
                .boxed()
                .toList();
    }
}
