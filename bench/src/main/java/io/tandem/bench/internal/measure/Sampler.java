package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/**
 * Times workloads, one operation at a time. They run in batches, each with a new payload that is verified before the
 * batch's times count. Ranks share their times after a batch, so all come to the same decisions.
 */
final class Sampler {
    private static final int MAX_BATCH = 4096;
    private static final long BATCH_NS = 5_000_000;
    private static final int MIN_SAMPLES = 10;
    private static final double PASS_SECONDS = 0.5;

    /** The share of a pass that the JIT may still be busy for when the warm-up ends. */
    private static final double QUIET = 0.03;

    private final Communicator ranks;

    /** The time of a whole batch, and then that of each operation. */
    private final long[] timesNs = new long[1 + MAX_BATCH];

    private long round;

    /** Payloads begin with those of {@code firstRound}. */
    Sampler(Communicator ranks, long firstRound) {
        this.ranks = ranks;
        round = firstRound;
    }

    /**
     * Passes over all workloads until the JIT has gone quiet on every rank, or the time is up. Mixing them keeps a later
     * size from undoing what was compiled for an earlier one.
     *
     * @return whether the JIT went quiet
     */
    boolean warmUp(List<Workload> workloads, double maxSeconds) {
        long startNs = System.nanoTime();
        double passSeconds = Math.min(PASS_SECONDS, maxSeconds);
        long[] spentNsAndCompiledMs = new long[2];
        while (spentNsAndCompiledMs[0] < maxSeconds * 1e9) {
            long compiledBeforeMs = compiledMs();
            for (Workload workload : workloads) {
                sample(workload, passSeconds / workloads.size(), 1);
            }
            spentNsAndCompiledMs[0] = System.nanoTime() - startNs;
            spentNsAndCompiledMs[1] = compiledMs() - compiledBeforeMs;
            ranks.allreduce(Span.of(spentNsAndCompiledMs), Reduction.MAX);
            if (passSeconds == PASS_SECONDS && spentNsAndCompiledMs[1] <= QUIET * PASS_SECONDS * 1e3) {
                return true;
            }
        }
        return false;
    }

    /** Returns each operation's time on its slowest rank, after a fifth as long again to settle the caches. */
    Samples measure(Workload workload, double seconds) {
        sample(workload, seconds / 5, 2);
        return sample(workload, seconds, MIN_SAMPLES);
    }

    private Samples sample(Workload workload, double seconds, int minSamples) {
        Samples samples = new Samples();
        int count = minSamples;
        for (long spentNs = 0; samples.count() == 0 || spentNs < seconds * 1e9; spentNs += timesNs[0]) {
            runBatch(workload, count);
            for (int i = 1; i <= count; i++) {
                samples.add(timesNs[i]);
            }
            double batchNs = Math.min((double) BATCH_NS, seconds * 1e9);
            count = Math.clamp((long) (count * batchNs / Math.max(1, timesNs[0])), 1, MAX_BATCH);
        }
        return samples;
    }

    private void runBatch(Workload workload, int count) {
        workload.prepare(round);
        ranks.barrier();
        long startNs = System.nanoTime();
        for (int i = 1; i <= count; i++) {
            timesNs[i] = timeNs(workload);
        }
        timesNs[0] = System.nanoTime() - startNs;
        // A rank that verified at once could take the core of one that is still being timed.
        ranks.barrier();
        workload.verify(round++);
        if (!workload.isTimedHere()) {
            Arrays.fill(timesNs, 1, 1 + count, 0);
        }
        ranks.allreduce(Span.of(timesNs, 0, 1 + count), Reduction.MAX);
    }

    static long timeNs(Workload workload) {
        workload.align();
        long startNs = System.nanoTime();
        workload.run();
        return System.nanoTime() - startNs;
    }

    private static long compiledMs() {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        return jit == null ? 0 : jit.getTotalCompilationTime();
    }
}
