package io.tandem.internal.session;

import io.tandem.Communicator;
import io.tandem.RankBody;
import io.tandem.Session;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A job whose ranks are threads of this JVM. A rank, or a thread that it starts, may open further sessions, as an existing
 * {@code main} does: each rank's n-th meets the others' n-th.
 */
public final class LocalRun {
    /** Each pair of ranks takes a ring each way, so memory grows with the square of this. */
    private static final int MAX_RANKS = 256;

    private final RankBody body;
    private final List<Rank> ranks = new ArrayList<>();
    private final List<List<Network>> furtherNetworks = new ArrayList<>();
    private final CompletableFuture<String> failure = new CompletableFuture<>();
    private @Nullable Throwable firstThrown;

    /** A thread knows its rank by its group, which the threads that it starts inherit. */
    private final class Rank extends ThreadGroup {
        final int number;
        final List<RankSession> furtherSessions = new ArrayList<>();
        int opened;
        volatile boolean ended;

        Rank(int number) {
            super("tandem-rank-" + number);
            this.number = number;
        }

        Session open(Settings settings) {
            Network network;
            synchronized (LocalRun.this) {
                if (opened == furtherNetworks.size()) {
                    furtherNetworks.add(InProcessNetwork.connect(ranks.size()));
                }
                network = furtherNetworks.get(opened++).get(number);
            }
            RankSession session =
                    Sessions.open(ThreadJob.of(number, ranks.size(), settings, failure), settings, network);
            synchronized (LocalRun.this) {
                furtherSessions.add(session);
            }
            failIfAwaitedRankHasEnded();
            return session;
        }

        List<RankSession> sessions() {
            synchronized (LocalRun.this) {
                return List.copyOf(furtherSessions);
            }
        }

        void end() {
            ended = true;
            failIfAwaitedRankHasEnded();
            sessions().forEach(RankSession::close);
        }
    }

    private LocalRun(int size, RankBody body) {
        this.body = body;
        for (int rank = 0; rank < size; rank++) {
            ranks.add(new Rank(rank));
        }
    }

    public static void run(int ranks, Settings settings, RankBody body) {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new IllegalArgumentException("runLocal takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
        if (settings.transport() == Transport.AUTO) {
            run(InProcessNetwork.connect(ranks), settings, body);
            return;
        }
        try (LocalJob job = LocalJob.start(ranks, settings.variables())) {
            new LocalRun(ranks, body).runRanks(rank -> {
                Map<String, String> variables = new HashMap<>(settings.variables());
                variables.putAll(job.variablesFor(rank));
                return Sessions.open(Job.join(variables), settings, false);
            });
        }
    }

    /** Runs a rank on each of the networks, which must be joined to each other. */
    public static void run(List<? extends Network> networks, Settings settings, RankBody body) {
        LocalRun run = new LocalRun(networks.size(), body);
        run.runRanks(rank -> Sessions.open(
                ThreadJob.of(rank, networks.size(), settings, run.failure), settings, networks.get(rank)));
    }

    /** Opens a further session, if the calling thread belongs to a rank that is running. */
    public static @Nullable Session openIfInside(Settings settings) {
        Rank rank = runningRank();
        return rank == null ? null : rank.open(settings);
    }

    /** Returns whether the calling thread belongs to a rank that is running. */
    public static boolean isInside() {
        return runningRank() != null;
    }

    /** Returns whether the calling thread's rank has opened a further session that still works. */
    public static boolean hasOpenSession() {
        Rank rank = runningRank();
        return rank != null && rank.sessions().stream().anyMatch(LocalRun::works);
    }

    private static boolean works(Session session) {
        try {
            session.self().iprobe(Communicator.ANY_SOURCE, Communicator.ANY_TAG);
            return true;
        } catch (TandemException | IllegalStateException closedOrFailed) {
            return false;
        }
    }

    private static @Nullable Rank runningRank() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group != null && !(group instanceof Rank)) {
            group = group.getParent();
        }
        return group instanceof Rank rank && !rank.ended ? rank : null;
    }

    private void runRanks(IntFunction<RankSession> opener) {
        List<Thread> threads = new ArrayList<>();
        for (Rank rank : ranks) {
            threads.add(Thread.ofPlatform().group(rank).name(rank.getName()).start(() -> runRank(rank, opener)));
        }
        awaitAll(threads);
        switch (firstThrown) {
            case null -> {}
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            case Throwable checked -> throw new TandemException(Reason.JOB_FAILED, "a rank threw " + checked, checked);
        }
    }

    private void runRank(Rank rank, IntFunction<RankSession> opener) {
        try (RankSession session = opener.apply(rank.number)) {
            var _ = failure.thenAccept(session::hearOfFailure);
            try {
                body.run(session);
            } catch (Throwable thrown) {
                note(thrown);
                session.fail("it threw " + thrown, thrown);
                if (!session.survives()) {
                    failure.complete("rank " + rank.number + " failed: it threw " + thrown);
                }
            } finally {
                rank.end();
            }
        } catch (Throwable thrown) {
            note(thrown);
        }
    }

    /** A rank that throws closes its own sessions first, so its peers may complain before its exception gets here. */
    private synchronized void note(Throwable thrown) {
        if (firstThrown == null || (isFollowOn(firstThrown) && !(thrown instanceof TandemException))) {
            firstThrown = thrown;
        }
    }

    private static boolean isFollowOn(Throwable thrown) {
        return thrown instanceof TandemException e
                && (e.reason() == Reason.PEER_CLOSED
                        || e.reason() == Reason.PEER_FAILED
                        || e.reason() == Reason.MISMATCH);
    }

    private void failIfAwaitedRankHasEnded() {
        String cause = null;
        synchronized (this) {
            for (Rank rank : ranks) {
                if (rank.ended && rank.opened < furtherNetworks.size() && !failure.isDone()) {
                    cause = "rank " + rank.number + " ended without opening a session that another rank opened";
                }
            }
        }
        if (cause != null) {
            note(new TandemException(Reason.JOIN_FAILED, cause));
            failure.complete(cause);
        }
    }

    /** An interrupt, such as that of a test's deadline, fails the job and is passed on to the ranks. */
    private void awaitAll(List<Thread> threads) {
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException _) {
                    interrupted = true;
                    note(new TandemException(Reason.INTERRUPTED, "runLocal was interrupted"));
                    failure.complete("runLocal was interrupted");
                    threads.forEach(Thread::interrupt);
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
