package io.tandem.launcher.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** Daemon threads, and waits that nothing in the launcher interrupts. */
public final class Threads {
    private Threads() {}

    public static Thread start(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name("tandem-" + name).start(work);
    }

    /** Does the work for all items at once. Returns when all have finished, or throws as soon as one has. */
    public static <T> void inParallel(String name, Collection<T> items, Consumer<T> work) {
        BlockingQueue<Optional<Throwable>> results = new LinkedBlockingQueue<>();
        for (T item : items) {
            start(name, () -> {
                try {
                    work.accept(item);
                    results.add(Optional.empty());
                } catch (RuntimeException | Error e) {
                    results.add(Optional.of(e));
                }
            });
        }
        for (int i = 0; i < items.size(); i++) {
            Throwable failure = await(results::take).orElse(null);
            if (failure != null) {
                throw failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
            }
        }
    }

    public static void join(Thread thread) {
        await(() -> {
            thread.join();
            return thread;
        });
    }

    /** Returns whether the thread ended in time. */
    public static boolean join(Thread thread, Duration limit) {
        return await(() -> thread.join(limit));
    }

    public static void await(CountDownLatch latch) {
        await(() -> {
            latch.await();
            return latch;
        });
    }

    public static <T> T await(Wait<T> wait) {
        try {
            return wait.call();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the launcher was interrupted", e);
        }
    }

    /** A blocking call. */
    @FunctionalInterface
    public interface Wait<T> {
        T call() throws InterruptedException;
    }
}
