package io.tandem;

/**
 * A collective that was checked and built once, on fixed buffers. After its first start it allocates nothing. Each start counts as a
 * collective call, so all ranks must start theirs in the same order; making a plan involves no other rank.
 *
 * <p>Below the plan, TCP makes a few small objects for each large off-heap message and each select, and so does a wait that
 * falls asleep.
 *
 * @param <R> the kind of request that a start gives
 */
public interface Plan<R extends Request> {
    /**
     * Starts the collective. Every start returns the same request object, pending again.
     *
     * @throws IllegalStateException if the previous start is not done
     */
    R start();

    /** Starts the collective and waits for it. */
    void run();
}
