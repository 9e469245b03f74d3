package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * The layout of a ring with one writer and one reader.
 *
 * <p>Frames start on cache lines. A frame's first word is written last, with release semantics, and is never zero; the
 * writer zeroes the first word of the next frame beforehand. So the reader polls the very line that brings it the
 * message, and the two share no counter on the way. The reader's position lies after the frames, and the writer looks
 * at it only when the ring seems full.
 */
public final class Ring {
    static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();
    static final int LINE_BYTES = 64;
    /** A first word that sends the reader back to the start. */
    static final long WRAP = -1;
    /** Offsets from the end of the frames. */
    static final int READ_POSITION = 0;

    static final int WRITER_WAITS = 8;
    /** Two lines, because processors fetch lines in pairs. */
    private static final int TRAILER_BYTES = 2 * LINE_BYTES;

    private static final int SMALLEST_CAPACITY = 32 * 1024;
    private static final int LARGEST_CAPACITY = Integer.getInteger("t.ring", 256 * 1024);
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

    /** A large payload starts on a line of its own, where it is copied faster. */
    static int payloadOffset(int payloadBytes) {
        return payloadBytes < 1024 ? Header.BYTES : LINE_BYTES;
    }

    static int frameBytes(int payloadBytes) {
        return (payloadOffset(payloadBytes) + payloadBytes + LINE_BYTES - 1) & -LINE_BYTES;
    }
}
