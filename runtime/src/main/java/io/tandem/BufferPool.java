package io.tandem;

import java.util.Optional;

/**
 * Lends registered memory: off the heap, faulted in, locked where allowed, and mapped by the ranks of this host, which
 * therefore copy it once. Every method is safe from any thread, and none waits for a buffer to come back.
 *
 * {@snippet :
 * try (PoolBuffer buffer = session.pool().acquire(count * Double.BYTES)) {
 *     world.recv(buffer.span(ElementType.DOUBLE), source, tag);
 * }
 * }
 */
public interface BufferPool {
    /**
     * Lends a buffer of exactly {@code bytes}, aligned to 64 bytes. It holds whatever its last borrower left in it.
     *
     * @throws TandemException with reason {@code POOL_EXHAUSTED} if that would pass the limit
     * @throws IllegalStateException if the session is closed
     */
    PoolBuffer acquire(long bytes);

    /** As {@link #acquire}, but returns nothing if that would pass the limit. */
    Optional<PoolBuffer> tryAcquire(long bytes);

    /** Returns how many bytes may be lent at once, as {@link SessionBuilder#poolLimit} sets it. */
    long limit();

    /** Returns the pool's present state. */
    PoolStatistics statistics();
}
