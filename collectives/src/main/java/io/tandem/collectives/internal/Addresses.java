package io.tandem.collectives.internal;

/**
 * Names a packed byte of a collective's memory by one number, so that steps make no garbage. From the top bit: the buffer,
 * which block of it, and the offset. Adding to an address moves along its block.
 */
public final class Addresses {
    /** The start of the memory that a call only reads. */
    public static final long SEND = 0;

    public static final long RECEIVE = 1L << 62;
    public static final long SCRATCH = 2L << 62;

    private static final int OFFSET_BITS = 44;
    public static final long MAX_BYTES = (1L << OFFSET_BITS) - 1;
    public static final int MAX_BLOCKS = 1 << (62 - OFFSET_BITS);

    private Addresses() {}

    /** Returns the start of one block of a buffer. */
    public static long block(long buffer, int block) {
        return buffer | (long) block << OFFSET_BITS;
    }

    public static long bufferOf(long address) {
        return address & (RECEIVE | SCRATCH);
    }

    public static int blockOf(long address) {
        return (int) (address >>> OFFSET_BITS) & (MAX_BLOCKS - 1);
    }

    public static long offsetOf(long address) {
        return address & MAX_BYTES;
    }
}
