package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** The reading end of a {@link Ring}. */
public final class RingReader {
    /** Room goes back in batches, which saves a fence for each small frame. What is held back never blocks a writer alone. */
    private static final int PUBLICATIONS_PER_LAP = 16;

    private final MemorySegment ring;
    private final Words words;
    private final int capacity;
    private final Header header = new Header();
    private long position;
    private long publishedPosition;
    private boolean madeRoom;

    public RingReader(MemorySegment ring) {
        this.ring = ring;
        this.words = new Words(ring);
        this.capacity = Ring.capacityOf(ring);
    }

    public boolean hasFrame() {
        return Ring.beginsFrame(words.getAcquire(position & (capacity - 1)), position, capacity);
    }

    /** Delivers the next frame, which must be there. */
    public void read(Receiver receiver) {
        long start = position & (capacity - 1);
        long word = words.get(start);
        if (Ring.lengthOf(word) == Ring.WRAP) {
            position += capacity - start;
            start = 0;
            word = words.get(0);
        }
        int length = Ring.lengthOf(word);
        header.set((int) (word >>> 32), words.get(start + 8), words.get(start + 16), words.get(start + 24));
        receiver.beginFrame(header, length).accept(ring, start + Ring.payloadOffset(length), length);
        position += Ring.frameBytes(length);
        if (position - publishedPosition >= capacity / PUBLICATIONS_PER_LAP) {
            publishedPosition = position;
            madeRoom = true;
            words.setRelease(capacity + Ring.READ_POSITION, position);
        }
        receiver.endFrame(header, length);
    }

    /** After reading: returns whether the writer went to sleep on a full ring, and so must be woken. */
    public boolean takeWakeUpRequest() {
        if (!madeRoom) {
            return false;
        }
        madeRoom = false;
        VarHandle.fullFence();
        int flag = capacity + Ring.WRITER_WAITS;
        return words.getAcquire(flag) != 0 && words.clear(flag);
    }
}
