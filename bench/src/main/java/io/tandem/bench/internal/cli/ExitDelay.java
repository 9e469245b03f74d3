package io.tandem.bench.internal.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C does not end the JVM at once, so that what has finished can still be reported. */
final class ExitDelay implements AutoCloseable {
    /** Longer than the launcher takes to stop a job, and bounded since the reader of the output may be stuck. */
    private static final Duration LONGEST = Duration.ofSeconds(5);

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Thread hook = new Thread(this::awaitClose, "tandem-bench-exit");

    ExitDelay() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Returns whether the JVM has begun to exit, which it tells only by refusing a change to its hooks. */
    static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }

    private void awaitClose() {
        closed.completeOnTimeout(false, LONGEST.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            closed.complete(true);
        }
    }
}
