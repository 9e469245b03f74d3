package io.tandem.collectives.internal;

/**
 * A range of packed bytes in one of a collective's buffers.
 *
 * @param block which block of a buffer that has one for each peer; 0 in any other buffer
 */
public record Region(Buffer buffer, int block, long offset, long length) {
    /** The memory that a schedule may name. It only reads {@code SEND}. */
    public enum Buffer {
        SEND,
        RECEIVE,
        SCRATCH
    }

    /** Returns the bytes from {@code start} up to {@code end}, both counted from this region's first. */
    Region slice(long start, long end) {
        return new Region(buffer, block, offset + start, end - start);
    }
}
