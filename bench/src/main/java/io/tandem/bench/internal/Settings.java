package io.tandem.bench.internal;

import org.jspecify.annotations.Nullable;

/**
 * What one job measures, and how.
 *
 * @param seconds how long each size of a sweep is sampled
 * @param warmUpSeconds the longest wait for the JIT
 * @param repeats how often a benchmark of long operations takes each figure
 * @param maxOrder the largest N for {@code cannon}
 * @param columns the width of the multiply in {@code overlap}, if an earlier job has found it
 */
public record Settings(
        Benchmark benchmark,
        Sizes sizes,
        Memory memory,
        double seconds,
        double warmUpSeconds,
        int repeats,
        int threads,
        long maxOrder,
        @Nullable Long columns) {

    /** Returns these settings with the size of Cannon's step fixed. */
    public Settings withStep(long shiftedBytes, long stepColumns) {
        Sizes fixed = new Sizes(shiftedBytes, shiftedBytes);
        return new Settings(benchmark, fixed, memory, seconds, warmUpSeconds, repeats, threads, maxOrder, stepColumns);
    }
}
