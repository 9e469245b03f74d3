package io.tandem.internal.session;

import io.tandem.RankBody;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Transport;
import io.tandem.internal.job.Job;
import io.tandem.internal.job.LocalJob;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.ring.InProcessNetwork;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A job whose ranks are threads of this JVM. */
public final class LocalRun {
    /** Each pair of ranks takes a ring each way, so memory grows with the square of this. */
    private static final int MAX_RANKS = 256;

    private final RankBody body;
    private final Queue<RankSession> sessions = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Throwable> firstThrown = new AtomicReference<>();

    private LocalRun(RankBody body) {
        this.body = body;
    }

    public static void run(int ranks, Settings settings, RankBody body) {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new IllegalArgumentException("runLocal takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
        if (settings.transport() == Transport.AUTO) {
            run(InProcessNetwork.connect(ranks), settings, body);
            return;
        }
        try (LocalJob job = LocalJob.start(ranks)) {
            new LocalRun(body).runRanks(ranks, rank -> {
                Map<String, String> variables = new HashMap<>(settings.variables());
                variables.putAll(job.variablesFor(rank));
                return Sessions.open(Job.join(variables), settings, false);
            });
        }
    }

    /** Runs a rank on each of the networks, which must be joined to each other. */
    public static void run(List<? extends Network> networks, Settings settings, RankBody body) {
        CompletableFuture<String> failure = new CompletableFuture<>();
        int ranks = networks.size();
        new LocalRun(body)
                .runRanks(
                        ranks,
                        rank -> Sessions.open(new ThreadJob(rank, ranks, failure), settings, networks.get(rank)));
    }

    private void runRanks(int ranks, IntFunction<RankSession> opener) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < ranks; i++) {
            int rank = i;
            threads.add(Thread.ofPlatform().name("tandem-rank-" + rank).start(() -> runRank(rank, opener)));
        }
        awaitAll(threads);
        switch (firstThrown.get()) {
            case null -> {}
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            case Throwable checked -> throw new TandemException(Reason.JOB_FAILED, "a rank threw " + checked, checked);
        }
    }

    private void runRank(int rank, IntFunction<RankSession> opener) {
        try (RankSession session = opener.apply(rank)) {
            sessions.add(session);
            try {
                body.run(session);
            } catch (Throwable thrown) {
                firstThrown.compareAndSet(null, thrown);
                session.fail("it threw " + thrown, thrown);
            }
        } catch (Throwable thrown) {
            firstThrown.compareAndSet(null, thrown);
        }
    }

    /** An interrupt, such as that of a test's deadline, fails the job and is passed on to the ranks. */
    private void awaitAll(List<Thread> threads) {
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    firstThrown.compareAndSet(
                            null, new TandemException(Reason.INTERRUPTED, "runLocal was interrupted"));
                    sessions.forEach(session -> session.fail("runLocal was interrupted", e));
                    threads.forEach(Thread::interrupt);
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
