package io.tandem.internal.insight;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Prints the job's hang report when a thread of this rank has waited for too long. The job goes on. */
public final class Watchdog {
    private static final long BETWEEN_LOOKS_MS = 100;

    /** Higher ranks wait a little longer, so that a job whose ranks all hang at once makes one report. */
    private static final double STAGGER_NS = 5e8;

    private final CountDownLatch stopped = new CountDownLatch(1);

    public Watchdog(Inspector inspector, HangReport.Survey survey, int rank, int size, Duration limit) {
        long limitNs = limit.toNanos() + (long) (STAGGER_NS * Math.log1p(rank));
        HangReport.Survey alarm = (_, timeout) -> survey.ask(RankState.ALARM, timeout);
        Thread.ofPlatform().name("tandem-watchdog").daemon().start(() -> {
            while (pause()) {
                if (inspector.isOverdue(limitNs)) {
                    System.err.println("tandem: rank " + rank + " has waited for more than " + limit.toMillis() / 1000.0
                            + " s; " + HangReport.of(alarm, size).text());
                }
            }
        });
    }

    public void stop() {
        stopped.countDown();
    }

    /** Returns false once it is stopped. */
    private boolean pause() {
        try {
            return !stopped.await(BETWEEN_LOOKS_MS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            return true; // A program may interrupt all its threads.
        }
    }
}
