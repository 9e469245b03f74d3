package io.tandem.session;

import io.tandem.internal.drive.Driver;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts threads, and waits for what they do. */
public final class Threads {
    /** How long a test waits for what must happen. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    /** How long a test waits for what must not. */
    public static final Duration MOMENT = Duration.ofMillis(20);

    /** What a thread does. */
    public interface Work {
        void run() throws Exception;
    }

    /** What each of several threads does. */
    public interface NumberedWork {
        void run(int number) throws Exception;
    }

    /** A thread, and how its work ended. */
    public record Started(Thread thread, Future<?> outcome) {
        /** Waits for the work, and fails if it did. */
        public void join() throws InterruptedException, ExecutionException, TimeoutException {
            outcome.get(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }

        /** Returns once the thread is inside a wait of Tandem's, or has finished. */
        public Started waiting() {
            until(
                    "the thread waits",
                    () -> outcome.isDone()
                            || Stream.of(thread.getStackTrace())
                                    .anyMatch(frame -> frame.getClassName().equals(Driver.class.getName())
                                            && frame.getMethodName().equals("await")));
            return this;
        }
    }

    private Threads() {}

    public static Started start(Work work) {
        return start(Thread.ofPlatform().daemon(), work);
    }

    public static Started start(Thread.Builder kind, Work work) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        return new Started(kind.start(task), task);
    }

    /** Runs some threads at once, and waits for all. */
    public static void inParallel(Thread.Builder kind, int count, NumberedWork work) throws Exception {
        for (Started started : IntStream.range(0, count)
                .mapToObj(number -> start(kind, () -> work.run(number)))
                .toList()) {
            started.join();
        }
    }

    /** Asks again and again until the condition holds. */
    public static void until(String what, BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - startNs > PATIENCE.toNanos()) {
                throw new AssertionError("waited in vain until " + what);
            }
            LockSupport.parkNanos(100_000);
        }
    }
}
