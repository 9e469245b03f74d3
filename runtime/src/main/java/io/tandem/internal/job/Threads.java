package io.tandem.internal.job;

import java.util.concurrent.CompletableFuture;

/** Waiting for threads to end. */
public final class Threads {
    private Threads() {}

    /** Runs a task in the background, and keeps the JVM from exiting until it is over, even through {@code System.exit}. */
    public static void runBeforeExit(String name, Runnable task) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Thread exitHook = new Thread(over::join, name + "-exit");
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException calledByShutdownHook) {
            task.run();
            return;
        }
        Thread.ofPlatform().name(name).daemon(false).start(() -> {
            try {
                task.run();
            } finally {
                over.complete(true);
                removeHook(exitHook);
            }
        });
    }

    /** An interrupt does not cut the wait short, since the caller relies on the thread's sockets being closed. */
    static void awaitEnd(Thread thread) {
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

    private static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and has only waited for this.
        }
    }
}
