package io.tandem.internal.session;

import io.tandem.Communicator;
import io.tandem.RankBody;
import io.tandem.Session;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Transport;
import io.tandem.internal.insight.HangReport;
import io.tandem.internal.job.Job;
import io.tandem.internal.job.LocalJob;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.ring.InProcessNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job whose ranks are threads of this JVM. A rank, or a thread that it starts, may open further sessions, as an existing
 * {@code main} does: each rank's n-th meets the others' n-th.
 */
public final class LocalRun {
    /** Each pair of ranks takes a ring each way, so memory grows with the square of this. */
    private static final int MAX_RANKS = 256;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    /** How long ranks that are interrupted may take to end, before the cause is shown without them. */
    private static final long TIME_TO_END_NS = TimeUnit.SECONDS.toNanos(2);

    private final RankBody body;
    private final @Nullable Duration timeout;
    private final List<Rank> ranks = new ArrayList<>();
    private final List<List<Network>> furtherNetworks = new ArrayList<>();
    private final CompletableFuture<String> failure = new CompletableFuture<>();
    private @Nullable Throwable firstThrown;
    private @Nullable Rank thrower;

    /** A thread knows its rank by its group, which the threads that it starts inherit. */
    private final class Rank extends ThreadGroup {
        final int number;
        final List<RankSession> furtherSessions = new ArrayList<>();
        int opened;
        volatile @Nullable RankSession first;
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
            session.surveyWith(LocalRun.this::ask);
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

        /** Returns the sessions in which it may be waiting, the latest first. */
        List<RankSession> allSessions() {
            return Stream.concat(sessions().reversed().stream(), Stream.ofNullable(first))
                    .toList();
        }

        void end() {
            ended = true;
            failIfAwaitedRankHasEnded();
            sessions().forEach(RankSession::close);
        }
    }

    private LocalRun(int size, @Nullable Duration timeout, RankBody body) {
        this.timeout = timeout;
        this.body = body;
        for (int rank = 0; rank < size; rank++) {
            ranks.add(new Rank(rank));
        }
    }

    public static void run(int ranks, Settings settings, RankBody body) {
        run(ranks, settings, null, body);
    }

    /** Without a timeout, a job ends early only if it is deadlocked. */
    public static void run(int ranks, Settings settings, @Nullable Duration timeout, RankBody body) {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new IllegalArgumentException("runLocal takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
        if (settings.transport() == Transport.AUTO) {
            new LocalRun(ranks, timeout, body).runOn(InProcessNetwork.connect(ranks), settings);
            return;
        }
        try (LocalJob job = LocalJob.start(ranks, settings.variables())) {
            new LocalRun(ranks, timeout, body).runRanks(rank -> {
                Map<String, String> variables = new HashMap<>(settings.variables());
                variables.putAll(job.variablesFor(rank));
                return Sessions.open(Job.join(variables), settings, false);
            });
        }
    }

    /** Runs a rank on each of the networks, which must be joined to each other. */
    public static void run(List<? extends Network> networks, Settings settings, RankBody body) {
        new LocalRun(networks.size(), null, body).runOn(networks, settings);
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

    private void runOn(List<? extends Network> networks, Settings settings) {
        runRanks(rank ->
                Sessions.open(ThreadJob.of(rank, ranks.size(), settings, failure), settings, networks.get(rank)));
    }

    private void runRanks(IntFunction<RankSession> opener) {
        List<Thread> threads = new ArrayList<>();
        for (Rank rank : ranks) {
            threads.add(Thread.ofPlatform().group(rank).name(rank.getName()).start(() -> runRank(rank, opener)));
        }
        awaitAll(threads);
        rethrow();
    }

    /** A test framework wants the very exception that was thrown, so the rank's number travels as a suppressed one. */
    private synchronized void rethrow() {
        Throwable thrown = firstThrown;
        if (thrown == null) {
            return;
        }
        String who = thrower == null ? "a rank" : "rank " + thrower.number;
        boolean namesItsRank = thrown instanceof TandemException
                && String.valueOf(thrown.getMessage()).startsWith(who);
        if (thrower != null && !namesItsRank) {
            TandemException origin = new TandemException(Reason.JOB_FAILED, "thrown by " + who + " of " + ranks.size());
            origin.setStackTrace(new StackTraceElement[0]);
            thrown.addSuppressed(origin);
        }
        switch (thrown) {
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            default -> throw new TandemException(Reason.JOB_FAILED, who + " threw " + thrown, thrown);
        }
    }

    private void runRank(Rank rank, IntFunction<RankSession> opener) {
        try (RankSession session = opener.apply(rank.number)) {
            session.surveyWith(this::ask);
            rank.first = session;
            var _ = failure.thenAccept(session::hearOfFailure);
            try {
                body.run(session);
            } catch (Throwable thrown) {
                note(thrown, rank);
                session.fail("it threw " + thrown, thrown);
                if (!session.survives()) {
                    failure.complete("rank " + rank.number + " failed: it threw " + thrown);
                }
            } finally {
                rank.end();
            }
        } catch (Throwable thrown) {
            note(thrown, rank);
        } finally {
            rank.first = null;
        }
    }

    /** A rank that throws closes its own sessions first, so its peers may complain before its exception gets here. */
    private synchronized void note(Throwable thrown, @Nullable Rank rank) {
        boolean isCause = !(thrown instanceof TandemException e) || e.reason() == Reason.INTERRUPTED;
        if (firstThrown == null || (isFollowOn(firstThrown) && isCause)) {
            firstThrown = thrown;
            thrower = rank;
        }
    }

    private static boolean isFollowOn(Throwable thrown) {
        return thrown instanceof TandemException e
                && (e.reason() == Reason.PEER_CLOSED
                        || e.reason() == Reason.PEER_FAILED
                        || e.reason() == Reason.PEER_INTERRUPTED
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
            note(new TandemException(Reason.JOIN_FAILED, cause), null);
            failure.complete(cause);
        }
    }

    private CompletableFuture<SortedMap<Integer, String>> ask(String question, Duration unused) {
        SortedMap<Integer, String> answers = new TreeMap<>();
        for (Rank rank : ranks) {
            if (rank.first != null) {
                rank.allSessions()
                        .forEach(session -> answers.merge(
                                rank.number, session.answer(question), (one, other) -> one + "\n" + other));
            }
        }
        return CompletableFuture.completedFuture(answers);
    }

    private HangReport report() {
        return HangReport.of(this::ask, ranks.size());
    }

    /** An interrupt, such as that of a test's deadline, fails the job as the timeout and a deadlock do. */
    private void awaitAll(List<Thread> threads) {
        LocalDeadlock deadlock = new LocalDeadlock(
                threads,
                () -> ranks.stream().flatMap(rank -> rank.allSessions().stream()),
                this::report,
                timeout == null);
        long startNs = System.nanoTime();
        boolean interrupted = false;
        TandemException cause = null;
        while (cause == null) {
            try {
                if (endWithin(threads, BETWEEN_LOOKS.toNanos())) {
                    return;
                }
                if (timeout != null
                        && Duration.ofNanos(System.nanoTime() - startNs).compareTo(timeout) >= 0) {
                    String late = "runLocal did not end within " + timeout.toMillis() / 1000.0 + " s; ";
                    cause = new TandemException(Reason.TIMED_OUT, late + report().text());
                } else {
                    cause = deadlock.look();
                }
            } catch (InterruptedException _) {
                interrupted = true;
                cause = new TandemException(Reason.INTERRUPTED, "runLocal was interrupted; " + report().text());
            }
        }
        end(threads, cause, interrupted);
    }

    /** Only a job that has timed out is left with ranks that take no notice of the interrupt. */
    private void end(List<Thread> threads, TandemException cause, boolean interrupted) {
        note(cause, null);
        failure.complete(String.valueOf(cause.getMessage()).split(";", 2)[0]);
        while (threads.stream().anyMatch(Thread::isAlive)) {
            threads.forEach(Thread::interrupt);
            try {
                if (endWithin(threads, TIME_TO_END_NS) || cause.reason() == Reason.TIMED_OUT) {
                    break;
                }
                System.err.println("tandem: some ranks are still running, although " + cause.getMessage());
                endWithin(threads, Long.MAX_VALUE);
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean endWithin(List<Thread> threads, long timeoutNs) throws InterruptedException {
        long startNs = System.nanoTime();
        for (Thread thread : threads) {
            if (!thread.join(Duration.ofNanos(timeoutNs - (System.nanoTime() - startNs)))) {
                return false;
            }
        }
        return true;
    }
}
