package io.tandem.transport.internal.ring;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;

/** The writing end of a {@link Ring}. */
public final class RingWriter {
    private final MemorySegment ring;
    private final int capacity;
    private long position;
    private long knownReadPosition;
    private boolean full;

    public RingWriter(MemorySegment ring) {
        this.ring = ring;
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
        ring.set(JAVA_LONG, (start + frameBytes) & (capacity - 1), 0);
        if (length > 0) {
            data.pack(offset, ring, start + Ring.payloadOffset(length), length);
        }
        ring.set(JAVA_LONG, start + 8, header.first);
        ring.set(JAVA_LONG, start + 16, header.second);
        ring.set(JAVA_LONG, start + 24, header.third);
        Ring.WORD.setRelease(ring, start, (long) header.type << 32 | (length + 1));
        if (skipped > 0) {
            Ring.WORD.setRelease(ring, (long) index, Ring.WRAP);
        }
        position += skipped + frameBytes;
        return true;
    }

    /** Before sleeping: if the ring was full, asks the reader for a wake-up. Returns false if it has made room since. */
    public boolean prepareToSleep() {
        if (!full) {
            return true;
        }
        Ring.WORD.setVolatile(ring, (long) capacity + Ring.WRITER_WAITS, 1L);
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
        return (long) Ring.WORD.getVolatile(ring, (long) capacity + Ring.READ_POSITION);
    }
}
