package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** The writing end of a {@link Ring}. */
public final class RingWriter extends Ring {
    /** The reader's data position and then its cell position, as last seen. */
    private long known;

    private boolean full;

    public RingWriter(MemorySegment ring) {
        super(ring);
    }

    /** Writes a frame, or returns false if there is no room for it. */
    public boolean write(Header header, Payload payload, long offset, int length) {
        if (!fits(length) && !fitsNow(length)) {
            return false;
        }
        long first = (long) header.type << Integer.SIZE | (long) length << STAMP_BITS;
        int written = 0;
        do {
            int at = cellOffset();
            int piece = length;
            int target = at + Header.BYTES;
            if (length > INLINE_BYTES) {
                piece = pieceOf(length, written);
                target = dataOffset();
                data += wholeLines(piece);
            }
            payload.pack(offset + written, memory, target, piece);
            words.set(at + 8, header.first);
            words.set(at + 16, header.second);
            words.set(at + 24, header.third);
            words.setRelease(at, first | stamp());
            cell++;
            written += piece;
        } while (written < length);
        return true;
    }

    /** Before sleeping: if the ring was full, asks the reader for a wake-up. Returns false if it has made room since. */
    public boolean prepareToSleep() {
        if (!full) {
            return true;
        }
        words.setRelease(writerWaits, 1);
        VarHandle.fullFence();
        full = words.getAcquire(readPosition) == known;
        return full;
    }

    private boolean fitsNow(int length) {
        known = words.getAcquire(readPosition);
        full = !fits(length);
        return !full;
    }

    /** The end of the data area may cut one piece in two. */
    private boolean fits(int length) {
        return cell - (int) known + length / SMALLEST_PIECE_BYTES + 2 <= cells
                && data - (int) (known >>> Integer.SIZE) + wholeLines(length) <= capacity;
    }
}
