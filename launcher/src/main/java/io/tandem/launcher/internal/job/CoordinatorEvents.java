package io.tandem.launcher.internal.job;

import io.tandem.internal.job.Failure;
import io.tandem.internal.job.JobListener;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.insight.Insights;
import io.tandem.launcher.internal.rank.RankExit;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Listens to the coordinator, which hears from every rank and settles which failure came first. */
final class CoordinatorEvents implements JobListener {
    private final Verdict verdict;
    private final Insights insights;
    private final boolean ranksExplainThemselves;
    private final Map<Integer, String> connected = new ConcurrentHashMap<>();
    private final Set<Integer> joined = ConcurrentHashMap.newKeySet();
    private final Set<Integer> choseToFail = ConcurrentHashMap.newKeySet();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final BitSet pastHooks = new BitSet();
    private volatile @Nullable Failure failure;

    /** @param ranksExplainThemselves whether a rank that joins and then exits with an error has printed why */
    CoordinatorEvents(Verdict verdict, Insights insights, boolean ranksExplainThemselves) {
        this.insights = insights;
        this.verdict = verdict;
        this.ranksExplainThemselves = ranksExplainThemselves;
    }

    void exited(int rank, int exitCode) {
        if (exitCode != 0 && !ExitCodes.isSignal(exitCode)) {
            choseToFail.add(rank);
        }
        if (exitCode == 0) {
            hooksFinished(rank);
        }
    }

    /** Returns whether a rank was still starting when the job failed, so that it can only repeat the cause. */
    boolean cameTooLate(int rank) {
        Failure first = failure;
        return first != null && first.rank() != rank && !connected.containsKey(rank);
    }

    @Override
    public void connected(int rank, String host) {
        if (failure == null) {
            connected.put(rank, host);
        }
    }

    @Override
    public void joined(int rank) {
        joined.add(rank);
    }

    @Override
    public void told(int rank, String topic, byte[] data) {
        switch (topic) {
            case RankExit.SIGNALLED -> {
                // A scheduler may reach a rank before it reaches the launcher.
                String how = ExitCodes.describe(ExitCodes.ofSignal(data[0]));
                verdict.interrupt(data[0], "rank " + rank + " on " + connected.get(rank) + " " + how);
            }
            case RankExit.HOOKS_FINISHED -> hooksFinished(rank);
            default -> insights.told(rank, topic, data);
        }
    }

    private synchronized void hooksFinished(int rank) {
        pastHooks.set(rank);
        notifyAll();
    }

    /**
     * Waits for the ranks' shutdown hooks after a signal, and returns the ranks whose hooks have outlasted the grace.
     * Returns nothing, and at once, where the job has failed or not yet formed, since the hooks cannot communicate then.
     */
    synchronized Optional<BitSet> awaitHooks(int size, Duration grace) {
        long endNs = System.nanoTime() + grace.toNanos();
        while (failure == null && connected.size() == size) {
            long leftNs = endNs - System.nanoTime();
            if (leftNs <= 0 || pastHooks.cardinality() == size) {
                BitSet late = (BitSet) pastHooks.clone();
                late.flip(0, size);
                return Optional.of(late);
            }
            Threads.await(() -> {
                TimeUnit.NANOSECONDS.timedWait(this, leftNs);
                return this;
            });
        }
        return Optional.empty();
    }

    @Override
    public synchronized void failed(Failure failure) {
        this.failure = failure;
        notifyAll();
        boolean explained =
                ranksExplainThemselves && joined.contains(failure.rank()) && choseToFail.contains(failure.rank());
        verdict.fail(explained ? new Failure(failure.rank(), "", failure.exitCode()) : failure);
        ended.countDown();
    }

    @Override
    public void finished() {
        ended.countDown();
    }

    Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    void awaitEnd() {
        Threads.await(ended);
    }
}
