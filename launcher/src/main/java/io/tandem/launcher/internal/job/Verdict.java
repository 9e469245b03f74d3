package io.tandem.launcher.internal.job;

import io.tandem.internal.news.JobFailure;
import io.tandem.launcher.internal.Threads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How a job ended. The first word counts, from whichever thread. An empty message means that none is needed. */
final class Verdict {
    private final CountDownLatch reached = new CountDownLatch(1);
    private volatile @Nullable JobFailure failure;
    private volatile int signal;

    synchronized void succeed() {
        reached.countDown();
    }

    void fail(String message, int exitCode) {
        fail(new JobFailure(JobFailure.NO_RANK, message, exitCode));
    }

    synchronized void fail(JobFailure cause) {
        if (reached.getCount() > 0) {
            failure = cause;
            reached.countDown();
        }
    }

    /** Ends the job for a signal, which its ranks are to get. */
    synchronized void interrupt(int number, String message) {
        if (reached.getCount() > 0) {
            signal = number;
            fail(message, ExitCodes.ofSignal(number));
        }
    }

    /** Returns the signal that was the first word, or 0. */
    int signal() {
        return signal;
    }

    boolean isReachedWithin(Duration limit) {
        return Threads.await(() -> reached.await(limit.toMillis(), TimeUnit.MILLISECONDS));
    }

    Optional<JobFailure> await() {
        Threads.await(reached);
        return Optional.ofNullable(failure);
    }
}
