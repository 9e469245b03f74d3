package io.tandem.internal.job.environment;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Finding threads, and waiting for them to end. */
public final class Threads {
    private static final long LOOK_FOR_SIGNAL_MS = 50;

    private Threads() {}

    /**
     * Runs a task in the background, and keeps the JVM from exiting until it is over, even through {@code System.exit}.
     *
     * @param afterSignal how much longer it may keep a JVM that a signal has told to end
     */
    public static void runBeforeExit(String name, Duration afterSignal, Runnable task) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Thread exitHook = new Thread(() -> holdExit(over, afterSignal), name + "-exit");
        boolean calledByShutdownHook = false;
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException _) {
            calledByShutdownHook = true;
        }
        Thread.ofPlatform().name(name).daemon(false).start(() -> {
            try {
                task.run();
            } finally {
                over.complete(true);
                removeHook(exitHook);
            }
        });
        if (calledByShutdownHook) {
            holdExit(over, afterSignal);
        }
    }

    /** The signal may also come while {@code System.exit} is already waiting here. */
    private static void holdExit(CompletableFuture<Boolean> over, Duration afterSignal) {
        while (Grace.signal() == 0) {
            if (over.copy()
                    .completeOnTimeout(false, LOOK_FOR_SIGNAL_MS, MILLISECONDS)
                    .join()) {
                return;
            }
        }
        over.completeOnTimeout(false, afterSignal.toMillis(), MILLISECONDS).join();
    }

    /** Returns the JVM's platform threads. */
    public static List<Thread> all() {
        ThreadGroup all = Thread.currentThread().getThreadGroup();
        while (all.getParent() != null) {
            all = all.getParent();
        }
        return in(all);
    }

    /** Returns the platform threads of a group and of those within it. */
    public static List<Thread> in(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount() + 16];
        return Arrays.asList(threads).subList(0, group.enumerate(threads));
    }

    public static boolean exists(String name) {
        for (Thread thread : all()) {
            if (thread.getName().equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** An interrupt does not cut the wait short, since the caller relies on the thread's sockets being closed. */
    public static void awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && !thread.equals(Thread.currentThread())) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and has only waited for this.
        }
    }
}
