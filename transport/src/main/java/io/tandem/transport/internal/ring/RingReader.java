package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** The reading end of a {@link Ring}. */
public final class RingReader extends Ring {
    /** Room goes back in batches, which saves a fence for each small frame. What is held back never blocks a writer alone. */
    private static final int PUBLICATIONS_PER_LAP = 16;

    private final Header header = new Header();
    private final Runnable doorbell;
    private Sink sink = new Sink();

    /** How much of the frame that is arriving has come. */
    private int arrived;

    private int piece;
    private int publishedCell;
    private int publishedData;

    /** The doorbell wakes a writer that has gone to sleep for room. */
    public RingReader(MemorySegment ring, Runnable doorbell) {
        super(ring);
        this.doorbell = doorbell;
    }

    /** Returns whether a frame, or the next piece of one, is there. */
    public boolean hasCell() {
        return (byte) words.getAcquire(cellOffset()) == stamp();
    }

    /** See {@link Link#peek}. */
    public @Nullable Header peek(int looks) {
        if (arrived != 0) {
            return Header.OBSTACLE;
        }
        int at = cellOffset();
        byte stamp = stamp();
        long first = words.getAcquire(at);
        for (int left = looks; (byte) first != stamp; left--) {
            if (left == 0) {
                return null;
            }
            Thread.onSpinWait();
            first = words.getAcquire(at);
        }
        header.length = (int) first >>> STAMP_BITS;
        return header.set((int) (first >>> Integer.SIZE), words.get(at + 8), words.get(at + 16), words.get(at + 24));
    }

    /** See {@link Link#take}. */
    public boolean take(Payload into, long offset) {
        while (arrived == 0 || hasCell()) {
            int source = locatePiece();
            into.unpack(offset + arrived, memory, source, piece);
            passPiece();
            if (arrived == 0) {
                return true;
            }
        }
        return false;
    }

    /** See {@link Link#isWhole}. */
    public boolean isWhole() {
        int firstCell = cell;
        int firstData = data;
        for (int done = pieceOf(header.length, 0), last = done;
                done < header.length && header.length > INLINE_BYTES;
                done += last) {
            cell++;
            data += wholeLines(last);
            last = pieceOf(header.length, done);
        }
        boolean whole = hasCell();
        cell = firstCell;
        data = firstData;
        return whole;
    }

    /** Delivers the next cell, which must be there. */
    public void read(Receiver receiver) {
        if (arrived == 0) {
            peek(0);
            sink = receiver.beginFrame(header, header.length);
        }
        int source = locatePiece();
        sink.accept(memory, source, piece);
        passPiece();
        if (arrived == 0) {
            receiver.endFrame(header, header.length);
        }
    }

    /** Notes the size of the next cell's piece, and returns its offset. */
    private int locatePiece() {
        boolean inline = header.length <= INLINE_BYTES;
        piece = inline ? header.length : pieceOf(header.length, arrived);
        return inline ? cellOffset() + Header.BYTES : dataOffset();
    }

    private void passPiece() {
        cell++;
        data += header.length <= INLINE_BYTES ? 0 : wholeLines(piece);
        arrived = arrived + piece == header.length ? 0 : arrived + piece;
        if (cell - publishedCell >= cells / PUBLICATIONS_PER_LAP
                || data - publishedData >= capacity / PUBLICATIONS_PER_LAP) {
            publish();
        }
    }

    private void publish() {
        publishedCell = cell;
        publishedData = data;
        words.setRelease(readPosition, (long) data << Integer.SIZE | Integer.toUnsignedLong(cell));
        VarHandle.fullFence();
        if (words.getAcquire(writerWaits) != 0 && words.clear(writerWaits)) {
            doorbell.run();
        }
    }
}
