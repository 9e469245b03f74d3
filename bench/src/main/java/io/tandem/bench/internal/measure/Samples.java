package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import org.HdrHistogram.Histogram;

/** Times, kept to three significant digits. */
final class Samples {
    private final Histogram histogram = new Histogram(3);

    /** Returns the time that {@code work} takes on the slowest rank, from a common start. Collective. */
    static long slowestNs(Communicator ranks, Runnable work) {
        ranks.barrier();
        long startNs = System.nanoTime();
        work.run();
        long[] elapsedNs = {System.nanoTime() - startNs};
        ranks.allreduce(Span.of(elapsedNs), Reduction.MAX);
        return elapsedNs[0];
    }

    void add(long ns) {
        // A coarse clock may see no time pass, and rates divide by it.
        histogram.recordValue(Math.max(1, ns));
    }

    long count() {
        return histogram.getTotalCount();
    }

    double leastNs() {
        return (double) histogram.getValueAtPercentile(0);
    }

    double medianNs() {
        return (double) histogram.getValueAtPercentile(50);
    }

    double p99Ns() {
        return (double) histogram.getValueAtPercentile(99);
    }
}
