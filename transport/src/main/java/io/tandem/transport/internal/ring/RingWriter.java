package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** The writing end of a {@link Ring}. */
public final class RingWriter {
    private final MemorySegment ring;
    private final Words words;
    private final int capacity;
    private long position;
    private long knownReadPosition;
    private boolean full;

    public RingWriter(MemorySegment ring) {
        this.ring = ring;
        this.words = new Words(ring);
        this.capacity = Ring.capacityOf(ring);
    }

    int capacity() {
        return capacity;
    }

    /** Writes a frame, or returns false if there is no room for it. */
    public boolean write(Header header, Payload data, long offset, int length) {
        int frameBytes = Ring.frameBytes(length);
        int index = (int) position & (capacity - 1);
        int skipped = index + frameBytes > capacity ? capacity - index : 0;
        if (!hasRoom(skipped + frameBytes + Ring.LINE_BYTES)) {
            return false;
        }
        long start = skipped > 0 ? 0 : index;
        long end = position + skipped + frameBytes;
        // Old data rarely looks like a frame, and only a write would take the line from the reader.
        if (Ring.beginsFrame(words.get(end & (capacity - 1)), end, capacity)) {
            words.set(end & (capacity - 1), 0);
        }
        if (length > 0) {
            data.pack(offset, ring, start + Ring.payloadOffset(length), length);
        }
        words.set(start + 8, header.first);
        words.set(start + 16, header.second);
        words.set(start + 24, header.third);
        words.setRelease(start, Ring.firstWord(header.type, length, position + skipped, capacity));
        if (skipped > 0) {
            words.setRelease(index, Ring.firstWord(0, Ring.WRAP, position, capacity));
        }
        position = end;
        return true;
    }

    /** Before sleeping: if the ring was full, asks the reader for a wake-up. Returns false if it has made room since. */
    public boolean prepareToSleep() {
        if (!full) {
            return true;
        }
        words.setRelease(capacity + Ring.WRITER_WAITS, 1);
        VarHandle.fullFence();
        full = readPosition() == knownReadPosition;
        return full;
    }

    private boolean hasRoom(int bytes) {
        if (position + bytes - knownReadPosition > capacity) {
            knownReadPosition = readPosition();
        }
        full = position + bytes - knownReadPosition > capacity;
        return !full;
    }

    private long readPosition() {
        return words.getAcquire(capacity + Ring.READ_POSITION);
    }
}
