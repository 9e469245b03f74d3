package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * The layout of a ring with one writer and one reader.
 *
 * <p>Frames start on cache lines. A frame's first word is written last, with release semantics, and carries the number of
 * the lap; the writer sees to it that the word after the frame does not. So the reader polls the very line that brings it
 * the message, and no other line changes hands on the way. The reader's position lies after the frames, and the writer
 * looks at it only when the ring seems full.
 */
public final class Ring {
    static final int LINE_BYTES = 64;
    /** A length that sends the reader back to the start. */
    static final int WRAP = (1 << 20) - 1;

    /** Offsets from the end of the frames. */
    static final int READ_POSITION = 0;

    static final int WRITER_WAITS = 8;
    /** Two lines, because processors fetch lines in pairs. */
    private static final int TRAILER_BYTES = 2 * LINE_BYTES;

    private static final int SMALLEST_CAPACITY = 32 * 1024;
    /** Between cores that share no cache, a quarter of this moved large messages at less than half the speed. */
    private static final int LARGEST_CAPACITY = 1024 * 1024;

    private static final int BYTES_FOR_ALL_RINGS = 4 * 1024 * 1024;

    private Ring() {}

    /** Returns the size of the zeroed memory that each ring needs on a host with this many ranks. */
    public static int bytesFor(int ranksOnHost) {
        int share = Integer.highestOneBit(BYTES_FOR_ALL_RINGS / ranksOnHost);
        return Math.clamp(share, SMALLEST_CAPACITY, LARGEST_CAPACITY) + TRAILER_BYTES;
    }

    /** Returns the size of the smallest ring. */
    public static int smallestBytes() {
        return SMALLEST_CAPACITY + TRAILER_BYTES;
    }

    static int capacityOf(MemorySegment ring) {
        return (int) ring.byteSize() - TRAILER_BYTES;
    }

    /** Returns the first word of a frame at a position. Its lap is never zero, as the words of a new ring are. */
    static long firstWord(int type, int length, long position, int capacity) {
        long lap = position >>> Integer.numberOfTrailingZeros(capacity);
        return (long) type << 32 | 1L << 31 | (lap & 0x7FF) << 20 | length;
    }

    static boolean beginsFrame(long word, long position, int capacity) {
        return ((int) word & ~WRAP) == (int) firstWord(0, 0, position, capacity);
    }

    static int lengthOf(long word) {
        return (int) word & WRAP;
    }

    /** A large payload starts on a line of its own, where it is copied faster. */
    static int payloadOffset(int payloadBytes) {
        return payloadBytes < 1024 ? Header.BYTES : LINE_BYTES;
    }

    static int frameBytes(int payloadBytes) {
        return (payloadOffset(payloadBytes) + payloadBytes + LINE_BYTES - 1) & -LINE_BYTES;
    }
}
