package io.tandem.internal.job.wire;

/** A moment on the monotonic clock. */
public record Deadline(long atNs) {
    private static final long NS_PER_MS = 1_000_000;
    private static final long CENTURY_MS = 100L * 365 * 24 * 3600 * 1000;

    public static Deadline inMs(long ms) {
        return new Deadline(System.nanoTime() + Math.min(ms, CENTURY_MS) * NS_PER_MS);
    }

    public static Deadline never() {
        return inMs(CENTURY_MS);
    }

    public boolean hasPassed() {
        return atNs - System.nanoTime() <= 0;
    }

    /** Is at least 1, since 0 means "for ever" to a selector and a monitor. */
    public long remainingMs() {
        return Math.max(1, Math.ceilDiv(atNs - System.nanoTime(), NS_PER_MS));
    }

    public Deadline orSooner(Deadline other) {
        return other.atNs - atNs < 0 ? other : this;
    }

    /** Waits on a monitor that the caller holds. Returns false when time is up or the thread is interrupted. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    public boolean waitOn(Object monitor) {
        if (hasPassed()) {
            return false;
        }
        try {
            monitor.wait(remainingMs());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
