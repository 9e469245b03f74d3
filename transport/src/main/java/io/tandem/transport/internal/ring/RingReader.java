package io.tandem.transport.internal.ring;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.MemorySegment;

/** The reading end of a {@link Ring}. */
public final class RingReader {
    private final MemorySegment ring;
    private final int capacity;
    private final Header header = new Header();
    private long position;

    public RingReader(MemorySegment ring) {
        this.ring = ring;
        this.capacity = Ring.capacityOf(ring);
    }

    public boolean hasFrame() {
        return (long) Ring.WORD.getVolatile(ring, position & (capacity - 1)) != 0;
    }

    /** Delivers the next frame, which must be there, and gives its room back to the writer. */
    public void read(Receiver receiver) {
        long start = position & (capacity - 1);
        long word = ring.get(JAVA_LONG, start);
        if (word == Ring.WRAP) {
            position += capacity - start;
            start = 0;
            word = ring.get(JAVA_LONG, 0);
        }
        int length = (int) word - 1;
        header.set(
                (int) (word >>> 32),
                ring.get(JAVA_LONG, start + 8),
                ring.get(JAVA_LONG, start + 16),
                ring.get(JAVA_LONG, start + 24));
        receiver.beginFrame(header, length).accept(ring, start + Ring.payloadOffset(length), length);
        position += Ring.frameBytes(length);
        Ring.WORD.setRelease(ring, (long) capacity + Ring.READ_POSITION, position);
        receiver.endFrame(header, length);
    }

    /**
     * Returns whether the writer went to sleep on a full ring, and so must be woken. Reading
     * has no fence, so a request may be missed just after it; the next poll, or the fence before a sleep, shows it.
     */
    public boolean takeWakeUpRequest() {
        long flag = (long) capacity + Ring.WRITER_WAITS;
        return (long) Ring.WORD.getVolatile(ring, flag) != 0 && (long) Ring.WORD.getAndSet(ring, flag, 0L) != 0;
    }
}
