package io.tandem.internal.program;

import io.tandem.ProgressPolicy;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Transport;
import io.tandem.internal.dialect.MpjArguments;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.session.LocalRun;
import io.tandem.internal.session.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/**
 * A program's {@code main} on ranks that are threads of this JVM. Each rank of a {@link LocalRun} starts the program in
 * {@link RankThreads} and watches it, as the launcher watches a process.
 */
public final class LocalMain {
    private static final Duration POLL = Duration.ofMillis(20);

    /** After a failure, a rank that computes, reads its input or sits at a breakpoint holds up the news no longer. */
    private static final long TIME_TO_FOLLOW_NS = 1_000_000_000;

    private final String mainClass;
    private final ClassLoader loader;
    private final String[] arguments;
    private final List<RankThreads> programs = new CopyOnWriteArrayList<>();
    private final List<TandemException> failures = new CopyOnWriteArrayList<>();
    private volatile boolean exiting;
    private volatile long failedNs;

    /** Set when the job has ended, or its failure has been printed. */
    private volatile boolean settled;

    private LocalMain(String mainClass, ClassLoader loader, String[] arguments) {
        this.mainClass = mainClass;
        this.loader = loader;
        this.arguments = arguments;
    }

    public static void run(int ranks, String mainClass, ClassLoader loader, String[] arguments) {
        MainMethod.of(mainClass, loader);
        new LocalMain(mainClass, loader, arguments).run(ranks);
    }

    private void run(int ranks) {
        Thread hook = new Thread(this::holdExit, "tandem-exit");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            // The programs open sessions of their own, with their own settings.
            Settings idle = Settings.of(Map.of(), Transport.AUTO, ProgressPolicy.caller());
            LocalRun.run(ranks, idle, session -> watch(session.rank(), ranks));
        } catch (TandemException first) {
            if (!exiting) {
                throw causeOr(first);
            }
            causeOr(first).printStackTrace();
        } finally {
            settled = true;
            Threads.removeHook(hook);
        }
    }

    private void watch(int rank, int ranks) throws InterruptedException {
        RankThreads program = new RankThreads(rank);
        programs.add(program);
        try {
            Thread awaited =
                    program.startMain(mainClass, loader, MpjArguments.inThread(arguments, rank, ranks, loader));
            for (; awaited != null && program.failure() == null; awaited = program.anyAtWork()) {
                if (exiting && program.hasCalledExit()) {
                    if (LocalRun.hasOpenSession()) {
                        throw note(new TandemException(
                                Reason.JOB_FAILED, "rank " + rank + " called System.exit without closing its session"));
                    }
                    return;
                }
                if (!failures.isEmpty() && System.nanoTime() - failedNs > TIME_TO_FOLLOW_NS) {
                    announce(rank);
                }
                awaited.join(POLL);
            }
        } catch (InterruptedException e) {
            program.interrupt();
            throw e;
        }
        Throwable thrown = program.failure();
        if (thrown != null) {
            throw note(new TandemException(Reason.JOB_FAILED, "rank " + rank + " threw " + thrown, thrown));
        }
    }

    private synchronized void announce(int lateRank) {
        if (!settled) {
            System.err.println("tandem: " + causeOr(failures.getFirst()).getMessage() + "; rank " + lateRank
                    + " is still running");
            settled = true;
        }
    }

    /** A rank that throws closes its session first, so its peers may complain before its exception gets here. */
    private TandemException causeOr(TandemException first) {
        return failures.stream()
                .filter(failure -> failure.getCause() == null || !JobFailure.isFollowOn(failure.getCause()))
                .findFirst()
                .orElse(first);
    }

    private TandemException note(TandemException failure) {
        failedNs = System.nanoTime();
        failures.add(failure);
        return failure;
    }

    /** One rank's {@code System.exit} would end all, so it waits for the others. A signal waits for nobody. */
    private void holdExit() {
        exiting = true;
        while (!settled && Grace.signal() == 0 && programs.stream().anyMatch(RankThreads::hasCalledExit)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
