package io.tandem.values.internal.exchange;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * New nonblocking receives, for whose heads nobody watches yet. Watching one wakes a thread when it arrives, which costs more
 * than a small value does. Most are awaited soon, so the watch begins only once a receive has outlasted a round of the patrol,
 * or when this rank sends a large value.
 */
final class Unwatched {
    private static final long SHORTEST_ROUND_NS = Duration.ofMillis(1).toNanos();

    /** Each round takes a core from the program for a moment, so they get rarer while no receive needs them. */
    private static final long LONGEST_ROUND_NS = 8 * SHORTEST_ROUND_NS;

    private final Set<Receipt<?>> receipts = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean patrolled = new AtomicBoolean();
    private volatile boolean anyNew;

    void add(Receipt<?> receipt) {
        receipts.add(receipt);
        anyNew = true;
        if (!patrolled.getAndSet(true)) {
            Thread.ofVirtual().name("tandem-value-watch").start(this::patrol);
        }
    }

    void remove(Receipt<?> receipt) {
        receipts.remove(receipt);
    }

    void watchAll() {
        watch(List.copyOf(receipts));
    }

    private void patrol() {
        long roundNs = SHORTEST_ROUND_NS;
        do {
            anyNew = false;
            List<Receipt<?>> seen = List.copyOf(receipts);
            LockSupport.parkNanos(roundNs);
            roundNs = watch(seen) ? SHORTEST_ROUND_NS : Math.min(2 * roundNs, LONGEST_ROUND_NS);
            patrolled.set(false);
        } while (anyNew && !patrolled.getAndSet(true));
    }

    /** Returns whether any is now watched. One that has met a death comes straight back. */
    private boolean watch(Collection<Receipt<?>> some) {
        boolean any = false;
        for (Receipt<?> receipt : some) {
            if (receipts.remove(receipt)) {
                receipt.watch();
                any |= !receipts.contains(receipt);
            }
        }
        return any;
    }
}
