package io.tandem.cannon.internal.kernel;

import java.util.concurrent.atomic.AtomicLong;

/** What a kernel's workers share: the work that they have done, and whether to go on. */
final class Tally {
    private final AtomicLong flops = new AtomicLong();
    private volatile boolean cancelled;

    void add(long done) {
        flops.addAndGet(done);
    }

    long flops() {
        return flops.get();
    }

    void setCancelled(boolean cancelled) {
        this.cancelled = cancelled;
    }

    boolean isCancelled() {
        return cancelled;
    }
}
