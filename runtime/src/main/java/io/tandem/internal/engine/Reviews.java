package io.tandem.internal.engine;

import java.util.List;

/** Has the protocols look over operations that have been pending for a while. */
final class Reviews {
    private static final int WATCHES_PER_REVIEW = 8;

    private final long intervalNs;
    private final PendingOperations pending;
    private final List<Protocol> protocols;
    private long reviewedAtNs = System.nanoTime();
    private long watchedAtNs = reviewedAtNs;

    Reviews(long intervalNs, PendingOperations pending, List<Protocol> protocols) {
        this.intervalNs = intervalNs;
        this.pending = pending;
        this.protocols = protocols;
    }

    void holdIfDue() {
        long nowNs = System.nanoTime();
        if (!pending.isEmpty() && nowNs - reviewedAtNs >= intervalNs) {
            reviewedAtNs = nowNs;
            for (Protocol protocol : protocols) {
                protocol.review();
            }
        }
    }

    /** Returns true a few times between two reviews. */
    boolean isTimeToWatch() {
        long nowNs = System.nanoTime();
        boolean due = nowNs - watchedAtNs >= intervalNs / WATCHES_PER_REVIEW;
        watchedAtNs = due ? nowNs : watchedAtNs;
        return due;
    }
}
