package io.tandem.launcher.internal.rank;

import io.tandem.internal.launch.Tie;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Takes a rank out of a job that has failed or been signalled: through its shutdown hooks, and within the grace. */
public final class RankExit {
    /** What a rank tells the launcher, with the signal's number, when its hooks begin. */
    public static final String SIGNALLED = "signalled";

    /** What it tells when they have finished. */
    public static final String HOOKS_FINISHED = "hooks-finished";

    /** A rank without hooks has gone by then, and so never prints the errors that follow from another's failure. */
    private static final long BEFORE_CALLS_FAIL_NS = 500_000_000;

    /** Of the JDK's own ten steps of an exit, the program's hooks are the second. */
    private static final int LAST_STEP = 9;

    private final Duration grace = Tie.grace();
    private final CompletableFuture<Boolean> jobEnded = new CompletableFuture<>();

    RankExit() {
        Thread.ofPlatform().daemon().name(Tie.RANK_THREAD).start(this::exitWithJob);
    }

    /** Called by the tie, whose sessions fail when this returns. */
    void onJobEnd() {
        jobEnded.complete(true);
        pause(Math.min(BEFORE_CALLS_FAIL_NS, grace.toNanos() / 4));
    }

    boolean hasJobEnded() {
        return jobEnded.isDone();
    }

    void awaitJobEnd() {
        jobEnded.join();
    }

    /** Runs beside the program's own hooks. A rank that exits of its own accord leaves its processes alone. */
    void onExit(Tie tie) {
        int signal = Tie.signal();
        if (hasJobEnded()) {
            afterHooks(RankExit::halt);
        } else if (signal != 0) {
            tie.tell(SIGNALLED, (byte) signal);
            afterHooks(() -> {
                // Other ranks' hooks may still need this one's links, and what it has not yet got on to them.
                tie.tell(HOOKS_FINISHED, (byte) signal);
                awaitJobEnd();
                halt();
            });
        }
    }

    private void exitWithJob() {
        awaitJobEnd();
        try {
            if (grace.isPositive()) {
                Thread.ofPlatform().name("tandem-exit").start(() -> System.exit(1));
                pause(grace.toNanos());
                System.err.println("tandem: rank " + System.getenv("TANDEM_RANK")
                        + " is killed before its shutdown hooks have finished; --grace gives them longer");
            }
        } finally {
            halt();
        }
    }

    /** No public method tells when all hooks have finished, so the launcher exports this one to its ranks. */
    private static void afterHooks(Runnable step) {
        try {
            Object access = Class.forName("jdk.internal.access.SharedSecrets")
                    .getMethod("getJavaLangAccess")
                    .invoke(null);
            Class.forName("jdk.internal.access.JavaLangAccess")
                    .getMethod("registerShutdownHook", int.class, boolean.class, Runnable.class)
                    .invoke(access, LAST_STEP, true, step);
        } catch (ReflectiveOperationException _) {
            // On a JDK without it, the rank exits as soon as its own hooks have run, and its host clears up.
        }
    }

    /** Not cut short by a program that interrupts all its threads. */
    private static void pause(long durationNs) {
        long endNs = System.nanoTime() + durationNs;
        for (long leftNs = durationNs; leftNs > 0; leftNs = endNs - System.nanoTime()) {
            Thread.interrupted();
            LockSupport.parkNanos(leftNs);
        }
    }

    static void halt() {
        try {
            Leftovers.killOwnDescendants();
            Leftovers.removeSharedMemory(System.getenv(Leftovers.JOB_ID));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
