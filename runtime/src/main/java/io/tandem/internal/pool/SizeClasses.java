package io.tandem.internal.pool;

/** The sizes in which memory is lent: powers of two from a cache line to a page, and whole pages from there on. */
final class SizeClasses {
    static final long PAGE_BYTES = 4096;

    /** No two buffers share a cache line. */
    private static final long SMALLEST_BYTES = 64;

    private SizeClasses() {}

    static long of(long bytes) {
        return bytes > PAGE_BYTES ? wholePages(bytes) : Math.max(SMALLEST_BYTES, Long.highestOneBit(2 * bytes - 1));
    }

    static long wholePages(long bytes) {
        return Math.ceilDiv(bytes, PAGE_BYTES) * PAGE_BYTES;
    }
}
