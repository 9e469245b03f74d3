package io.tandem.internal.data;

import java.util.concurrent.atomic.AtomicLong;

/**
 * One generation of a piece of pool memory: a single loan, which all its spans refer to. The memory goes back when the
 * loan is closed and the last operation on it has ended. The next loan has a new lease, so old spans stay dead.
 */
public final class Lease {
    private static final long CLOSED = Long.MIN_VALUE;

    /** The number of operations in flight, plus {@link #CLOSED}. */
    private final AtomicLong state = new AtomicLong();

    private final Runnable giveBack;

    /** Opens a lease. {@code giveBack} runs once, on the thread that lets go last, and must not block. */
    public Lease(Runnable giveBack) {
        this.giveBack = giveBack;
    }

    public boolean isOpen() {
        return state.get() >= 0;
    }

    public void requireOpen() {
        requireOpen(state.get());
    }

    public void close() {
        if (state.getAndUpdate(now -> now | CLOSED) == 0) {
            giveBack.run();
        }
    }

    void retain() {
        long seen;
        do {
            seen = state.get();
            requireOpen(seen);
        } while (!state.compareAndSet(seen, seen + 1));
    }

    void release() {
        if (state.decrementAndGet() == CLOSED) {
            giveBack.run();
        }
    }

    private static void requireOpen(long state) {
        if (state < 0) {
            throw new IllegalStateException("the pool buffer is closed, or its session is");
        }
    }
}
