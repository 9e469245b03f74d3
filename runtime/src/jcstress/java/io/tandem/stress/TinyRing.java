package io.tandem.stress;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import io.tandem.transport.internal.ring.Ring;
import io.tandem.transport.internal.ring.RingReader;
import io.tandem.transport.internal.ring.RingWriter;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** A ring with room for two frames, each of which has a cell and a piece of the data area. Every field and payload word of a frame holds the frame's number. */
final class TinyRing implements Receiver {
    static final int TORN = -1;

    private static final int CAPACITY = 1024;
    private static final int PAYLOAD_WORDS = 50;

    private final MemorySegment memory = OffHeap.words(Ring.bytesWith(CAPACITY) / Long.BYTES);
    boolean rung;
    final RingWriter writer = new RingWriter(memory);
    final RingReader reader = new RingReader(memory, () -> rung = true);

    private final Sink sink = new Sink();
    private final long[] payload = new long[PAYLOAD_WORDS];
    private int delivered;

    boolean write(int number) {
        long[] words = new long[PAYLOAD_WORDS];
        Arrays.fill(words, number);
        Header header = new Header().set(number, number, number, number);
        return writer.write(header, new Bytes(MemorySegment.ofArray(words)), 0, PAYLOAD_WORDS * Long.BYTES);
    }

    /** Returns the next frame's number, or zero if there is none. */
    int read() {
        delivered = 0;
        while (delivered == 0 && reader.hasCell()) {
            reader.read(this);
        }
        return delivered;
    }

    /** As {@link #read}, in the way of the lane. */
    int take() {
        Header header = reader.peek(0);
        if (header == null) {
            return 0;
        }
        Bytes target = new Bytes(MemorySegment.ofArray(payload));
        while (!reader.take(target, 0)) {
            Thread.onSpinWait();
        }
        endFrame(header, header.length);
        return delivered;
    }

    /** Leaves frame 2 unread. Frame 3 must wrap, and has no room until that is read. */
    TinyRing filled() {
        write(1);
        write(2);
        read();
        return this;
    }

    @Override
    public Sink beginFrame(Header header, int payloadBytes) {
        sink.aim(new Bytes(MemorySegment.ofArray(payload)), 0, payloadBytes);
        return sink;
    }

    @Override
    public void endFrame(Header header, int payloadBytes) {
        boolean whole = header.first == header.type && header.second == header.type && header.third == header.type;
        for (long word : payload) {
            whole &= word == header.type;
        }
        delivered = whole ? header.type : TORN;
    }

    @Override
    public void linkEnded(String cause) {}
}
