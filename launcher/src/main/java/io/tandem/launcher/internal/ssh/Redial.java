package io.tandem.launcher.internal.ssh;

import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Repeats the connections that a server has dropped. By default sshd drops some once ten have yet to log in, as happens to
 * a jump host. All are first tried at once, so that a job without one waits for nothing.
 */
final class Redial {
    private static final int AT_ONCE = 8;
    private static final int ATTEMPTS = 8;
    private static final long FIRST_PAUSE_MS = 50;

    private final Semaphore turns = new Semaphore(AT_ONCE, true);

    /** @param turnedAway makes one attempt, and returns whether another is called for */
    void whileTurnedAway(BooleanSupplier turnedAway) {
        if (!turnedAway.getAsBoolean()) {
            return;
        }
        turns.acquireUninterruptibly();
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                // Other users' connections count too, so a turn is no promise.
                long pauseMs = FIRST_PAUSE_MS << attempt;
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(pauseMs / 2, pauseMs)));
                if (!turnedAway.getAsBoolean()) {
                    return;
                }
            }
        } finally {
            turns.release();
        }
    }
}
