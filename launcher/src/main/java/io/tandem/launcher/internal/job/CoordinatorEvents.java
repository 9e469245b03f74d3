package io.tandem.launcher.internal.job;

import io.tandem.internal.launch.Supervisor;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.JobListener;
import io.tandem.internal.news.SpawnOrder;
import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.insight.Insights;
import io.tandem.launcher.internal.rank.RankExit;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to the coordinator, which hears from every rank and settles which failure came first. */
final class CoordinatorEvents implements JobListener {
    /** What concerns more than this one job. */
    interface Owner {
        /** Returns what a message about this job begins with. */
        String title();

        /** Returns whether the whole command ends, and so stops these ranks. */
        boolean failed(JobFailure failure, boolean formed);

        void died(JobFailure death);

        void spawn(SpawnOrder order, Consumer<String> refusal);
    }

    private final Owner owner;
    private final Verdict verdict;
    private final Insights insights;
    private final boolean ranksExplainThemselves;
    private final Map<Integer, String> connected = new ConcurrentHashMap<>();
    private final Set<Integer> joined = ConcurrentHashMap.newKeySet();
    private final Set<Integer> choseToFail = ConcurrentHashMap.newKeySet();

    /** Says whether some ranks may never end unless they are stopped. */
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final AtomicInteger deaths = new AtomicInteger();
    private final BitSet pastHooks = new BitSet();
    private volatile @Nullable JobFailure failure;
    private volatile @Nullable Supervisor supervisor;
    private volatile boolean formed;
    private volatile boolean survives;

    /** @param ranksExplainThemselves whether a rank that joins and then exits with an error has printed why */
    CoordinatorEvents(Verdict verdict, Insights insights, boolean ranksExplainThemselves, Owner owner) {
        this.owner = owner;
        this.insights = insights;
        this.verdict = verdict;
        this.ranksExplainThemselves = ranksExplainThemselves;
    }

    void attach(Supervisor started) {
        supervisor = started;
    }

    String title() {
        return owner.title();
    }

    boolean hasFormed() {
        return formed;
    }

    boolean survives() {
        return survives;
    }

    int deaths() {
        return deaths.get();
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
        JobFailure first = failure;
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
    public void formed(boolean survivesDeaths) {
        formed = true;
        survives = survivesDeaths;
    }

    @Override
    public void died(JobFailure death) {
        deaths.incrementAndGet();
        hooksFinished(death.rank());
        owner.died(death);
    }

    @Override
    public void spawn(SpawnOrder order, Consumer<String> refusal) {
        owner.spawn(order, refusal);
    }

    @Override
    public void told(int rank, String topic, byte[] data) {
        switch (topic) {
            case RankExit.SIGNALLED -> {
                // A scheduler may reach a rank before it reaches the launcher.
                if (!survives) {
                    String how = ExitCodes.describe(ExitCodes.ofSignal(data[0]));
                    verdict.interrupt(data[0], title() + "rank " + rank + " on " + connected.get(rank) + " " + how);
                }
            }
            case RankExit.HOOKS_FINISHED -> {
                hooksFinished(rank);
                if (survives && verdict.signal() == 0) {
                    int code = ExitCodes.ofSignal(data[0]);
                    Objects.requireNonNull(supervisor).rankLost(rank, ExitCodes.describe(code), code);
                }
            }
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
    synchronized Optional<BitSet> awaitHooks(int size, long endNs) {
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
    public synchronized void failed(JobFailure failure) {
        this.failure = failure;
        notifyAll();
        boolean explained =
                ranksExplainThemselves && joined.contains(failure.rank()) && choseToFail.contains(failure.rank());
        ended.complete(
                !owner.failed(explained ? new JobFailure(failure.rank(), "", failure.exitCode()) : failure, formed));
    }

    @Override
    public void finished() {
        ended.complete(deaths() > 0);
    }

    Optional<JobFailure> failure() {
        return Optional.ofNullable(failure);
    }

    void awaitEnd() {
        ended.join();
    }

    void onEndWithStragglers(Runnable stop) {
        var _ = ended.thenAccept(stragglers -> {
            if (stragglers) {
                stop.run();
            }
        });
    }
}
