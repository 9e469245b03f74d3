package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Keeps all that a link delivers. */
public final class Inbox implements Receiver {
    /** A frame as a value, its payload being a buffer that compares by content. */
    public record Delivered(int type, long first, long second, long third, ByteBuffer payload) {
        /** Returns a frame whose fields and payload all follow from the two numbers. */
        public static Delivered sample(int number, int length) {
            SplittableRandom random = new SplittableRandom(number);
            byte[] payload = new byte[length];
            random.nextBytes(payload);
            return new Delivered(
                    random.nextInt(), number, random.nextLong(), random.nextLong(), ByteBuffer.wrap(payload));
        }

        public Header header() {
            return new Header().set(type, first, second, third);
        }

        public int length() {
            return payload.capacity();
        }

        public Bytes data() {
            return new Bytes(MemorySegment.ofBuffer(payload));
        }
    }

    public final List<Delivered> frames = new ArrayList<>();
    public final List<String> endings = new ArrayList<>();

    private final Sink sink = new Sink();
    private IntFunction<Payload> targets = length -> Bytes.of(new byte[length]);
    private Payload target = Bytes.NONE;

    /** Chooses the memory for a payload of each length. It may be shorter. */
    public void receiveInto(IntFunction<Payload> targets) {
        this.targets = targets;
    }

    @Override
    public Sink beginFrame(Header header, int payloadBytes) {
        assertThat(endings).as("endings before a frame").isEmpty();
        target = targets.apply(payloadBytes);
        sink.aim(target, 0, target.byteSize());
        return sink;
    }

    @Override
    public void endFrame(Header header, int payloadBytes) {
        ByteBuffer payload = ByteBuffer.wrap(target.contiguous().toArray(ValueLayout.JAVA_BYTE));
        frames.add(new Delivered(header.type, header.first, header.second, header.third, payload));
    }

    @Override
    public void linkEnded(String cause) {
        endings.add(cause);
    }
}
