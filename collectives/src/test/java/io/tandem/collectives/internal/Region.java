package io.tandem.collectives.internal;

/**
 * A range of packed bytes in one of a collective's buffers.
 *
 * @param block which block of a buffer that has one for each peer; 0 in any other buffer
 */
record Region(Buffer buffer, int block, long offset, long length) {
    /** The memory that a schedule may name. It only reads {@code SEND}. */
    enum Buffer {
        SEND,
        RECEIVE,
        SCRATCH
    }
}
