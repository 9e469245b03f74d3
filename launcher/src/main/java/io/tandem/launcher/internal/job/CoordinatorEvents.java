package io.tandem.launcher.internal.job;

import io.tandem.internal.job.Failure;
import io.tandem.internal.job.JobListener;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.insight.Insights;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Listens to the coordinator, which hears from every rank and settles which failure came first. */
final class CoordinatorEvents implements JobListener {
    private final Verdict verdict;
    private final Insights insights;
    private final boolean ranksExplainThemselves;
    private final Set<Integer> connected = ConcurrentHashMap.newKeySet();
    private final Set<Integer> joined = ConcurrentHashMap.newKeySet();
    private final Set<Integer> choseToFail = ConcurrentHashMap.newKeySet();
    private final CountDownLatch ended = new CountDownLatch(1);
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
    }

    /** Returns whether a rank was still starting when the job failed, so that it can only repeat the cause. */
    boolean cameTooLate(int rank) {
        Failure first = failure;
        return first != null && first.rank() != rank && !connected.contains(rank);
    }

    @Override
    public void connected(int rank, String host) {
        if (failure == null) {
            connected.add(rank);
        }
    }

    @Override
    public void joined(int rank) {
        joined.add(rank);
    }

    @Override
    public void told(int rank, String topic, byte[] data) {
        insights.told(rank, topic, data);
    }

    @Override
    public void failed(Failure failure) {
        this.failure = failure;
        boolean explained =
                ranksExplainThemselves && joined.contains(failure.rank()) && choseToFail.contains(failure.rank());
        verdict.fail(explained ? new Failure(failure.rank(), "", failure.exitCode()) : failure);
        ended.countDown();
    }

    @Override
    public void finished() {
        ended.countDown();
    }

    void awaitEnd() {
        Threads.await(ended);
    }
}
