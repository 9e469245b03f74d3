package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import java.lang.foreign.MemorySegment;

/**
 * The layout of a ring with one writer and one reader: cells, an area for data, and the reader's position.
 *
 * <p>A cell is one cache line. It holds a frame's header, and a short payload too. Its first word is written last, with
 * release semantics, and carries a stamp that changes with each lap. So the reader polls the very line that brings it the
 * message, and no other line changes hands on the way. A longer payload goes through the data area in pieces, with a cell
 * for each, so that the reader copies one piece out while the writer copies the next in. The writer looks at the reader's
 * position only when the ring seems full.
 *
 * <p>Positions count cells or bytes from the start of the link, and may overflow.
 */
public abstract sealed class Ring permits RingReader, RingWriter {
    static final int LINE_BYTES = 64;
    static final int INLINE_BYTES = LINE_BYTES - Header.BYTES;
    static final int SMALLEST_PIECE_BYTES = 8 * 1024;

    /** A long frame has about this many pieces: enough for a pipeline, and few enough to cost nothing. */
    private static final int PIECES = 8;

    /** The low bits of a cell's first word. Above them lie the payload's length and then the frame's type. */
    static final int STAMP_BITS = 8;

    /** Two lines, because processors fetch lines in pairs. */
    private static final int TRAILER_BYTES = 2 * LINE_BYTES;

    /** Few enough to stay in a cache. */
    private static final int MOST_CELLS = 1024;

    private static final int SMALLEST_CAPACITY = 32 * 1024;

    /** Between cores that share no cache, a quarter of this moved large messages at less than half the speed. */
    private static final int LARGEST_CAPACITY = 1024 * 1024;

    private static final int BYTES_FOR_ALL_RINGS = 4 * 1024 * 1024;

    final MemorySegment memory;
    final Words words;

    /** The size of the data area and the number of cells. Both are powers of two. */
    final int capacity;

    final int cells;

    /** The offsets of the reader's position, and of the flag by which a writer asks to be woken when that moves. */
    final int readPosition;

    final int writerWaits;

    /** This end's positions. */
    int cell;

    int data;

    Ring(MemorySegment memory) {
        this.memory = memory;
        words = new Words(memory);
        capacity = Integer.highestOneBit((int) memory.byteSize());
        cells = cellsFor(capacity);
        readPosition = cells * LINE_BYTES + capacity;
        writerWaits = readPosition + Long.BYTES;
    }

    /** Returns the size of the zeroed memory that each ring needs on a host with this many ranks. */
    public static int bytesFor(int ranksOnHost) {
        int share = Integer.highestOneBit(BYTES_FOR_ALL_RINGS / ranksOnHost);
        return bytesWith(Math.clamp(share, SMALLEST_CAPACITY, LARGEST_CAPACITY));
    }

    /** Returns the size of the smallest ring. */
    public static int smallestBytes() {
        return bytesWith(SMALLEST_CAPACITY);
    }

    /** Returns the size of a ring whose data area has this size, a power of two from 1 KiB on. */
    public static int bytesWith(int capacity) {
        return cellsFor(capacity) * LINE_BYTES + capacity + TRAILER_BYTES;
    }

    final int cellOffset() {
        return (cell & (cells - 1)) * LINE_BYTES;
    }

    /** It differs from that of the lap before, and from the zero of a new ring. */
    final byte stamp() {
        return (byte) (Integer.bitCount(cell & cells) + 1);
    }

    final int dataOffset() {
        return cells * LINE_BYTES + (data & (capacity - 1));
    }

    /** Returns how much of a payload goes in the next piece, which ends with the data area at the latest. */
    final int pieceOf(int length, int done) {
        int usual = Math.max(SMALLEST_PIECE_BYTES, (length / PIECES) & -SMALLEST_PIECE_BYTES);
        return Math.min(Math.min(length - done, usual), capacity - (data & (capacity - 1)));
    }

    static int wholeLines(int bytes) {
        return (bytes + LINE_BYTES - 1) & -LINE_BYTES;
    }

    private static int cellsFor(int capacity) {
        return Math.min(capacity / 4 / LINE_BYTES, MOST_CELLS);
    }
}
