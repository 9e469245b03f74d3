package io.tandem.values.internal.exchange;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * New nonblocking receives, for whose heads nobody watches yet. Watching one wakes a thread when it arrives, which costs more
 * than a small value does. Most are awaited soon, so the watch begins after a short while, or when this rank sends a large value.
 */
final class Unwatched {
    private static final long DELAY_NS = Duration.ofMillis(2).toNanos();

    private final Queue<Receipt<?>> receipts = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean timed = new AtomicBoolean();

    void add(Receipt<?> receipt) {
        receipts.add(receipt);
        if (!timed.getAndSet(true)) {
            Thread.ofVirtual().name("tandem-value-watch").start(() -> {
                LockSupport.parkNanos(DELAY_NS);
                timed.set(false);
                watchAll();
            });
        }
    }

    void watchAll() {
        for (Receipt<?> receipt = receipts.poll(); receipt != null; receipt = receipts.poll()) {
            receipt.watch();
        }
    }
}
