package io.tandem;

/**
 * The state of a {@link BufferPool}. The pool holds {@code sharedBytes + privateBytes}, lent or idle.
 *
 * @param lentBuffers the buffers that are open, or closed but still in flight
 * @param lentBytes their sizes, each rounded up to its size class; this is what counts against the limit
 * @param sharedBytes memory that the ranks of this host map, and so copy once
 * @param privateBytes memory that only this process maps
 * @param lockedBytes how much of the two is locked against swapping
 * @param fallbacks how often the pool took private memory because it could get no more shared memory
 */
public record PoolStatistics(
        int lentBuffers, long lentBytes, long sharedBytes, long privateBytes, long lockedBytes, long fallbacks) {}
