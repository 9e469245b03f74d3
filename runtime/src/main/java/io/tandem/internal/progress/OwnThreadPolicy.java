package io.tandem.internal.progress;

import io.tandem.ProgressEngine;
import io.tandem.ProgressPolicy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One thread of the user's moves all the data. */
public final class OwnThreadPolicy implements ProgressPolicy.OwnThread {
    private final Duration claimTimeout;
    private final CompletableFuture<Thread> claimant = new CompletableFuture<>();
    private final CompletableFuture<ProgressEngine> session = new CompletableFuture<>();

    public OwnThreadPolicy(Duration claimTimeout) {
        this.claimTimeout = claimTimeout;
    }

    @Override
    public boolean callersDrive() {
        return false;
    }

    @Override
    public void start(ProgressEngine engine) {
        if (!session.complete(engine)) {
            throw new IllegalStateException("a dedicatedOwnThread policy serves one session; make another");
        }
        var _ = claimant.copy()
                .orTimeout(claimTimeout.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((_, timeout) -> {
                    if (timeout != null && engine.isOpen()) {
                        engine.fail(
                                "no thread has called run() on its dedicatedOwnThread policy within "
                                        + claimTimeout.toMillis() + " ms of open",
                                timeout);
                    }
                });
    }

    /** Releases a thread that is waiting for a session which could not be opened. */
    public static void releaseWaiter(@Nullable ProgressPolicy policy, Throwable cause) {
        if (policy instanceof OwnThreadPolicy own) {
            own.session.completeExceptionally(cause);
        }
    }

    @Override
    public void run() {
        if (!claimant.complete(Thread.currentThread())) {
            throw new IllegalStateException(
                    "thread '" + Thread.currentThread().getName() + "' cannot claim the dedicated loop: thread '"
                            + claimant.join().getName() + "' has");
        }
        ProgressEngine engine;
        try {
            engine = session.get();
        } catch (ExecutionException reportedByOpen) {
            return;
        } catch (InterruptedException e) {
            String cause = "its progress thread '" + Thread.currentThread().getName() + "' was interrupted";
            var _ = session.thenAccept(opened -> opened.fail(cause, e));
            Thread.currentThread().interrupt();
            return;
        }
        ProgressThread.run(engine, () -> ProgressThread.driveAlone(engine));
    }

    @Override
    public String toString() {
        return "dedicated";
    }
}
