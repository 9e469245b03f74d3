package io.tandem.transport.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Inbox;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RingTest {
    static final int LARGEST_PAYLOAD = 8 * 1024;

    /** A step is a payload's length, or if negative a read. */
    @Property(seed = "1", tries = 30)
    void anyMixOfWritesAndReadsBehavesAsAQueue(
            @ForAll @Size(min = 100, max = 300)
                    List<@IntRange(min = -LARGEST_PAYLOAD, max = LARGEST_PAYLOAD) Integer> steps) {
        MemorySegment ring = Arena.ofAuto().allocate(Ring.smallestBytes(), Ring.LINE_BYTES);
        RingWriter writer = new RingWriter(ring);
        RingReader reader = new RingReader(ring, () -> {});
        List<Inbox.Delivered> written = new ArrayList<>();
        Inbox inbox = new Inbox();
        for (int step : steps) {
            boolean empty = inbox.frames.size() == written.size();
            assertThat(reader.hasCell()).isEqualTo(!empty);
            if (step >= 0) {
                Inbox.Delivered frame = Inbox.Delivered.sample(written.size(), step);
                if (writer.write(frame.header(), frame.data(), 0, step)) {
                    written.add(frame);
                } else {
                    assertThat(empty).as("an empty ring refused a frame").isFalse();
                }
            } else if (!empty) {
                reader.read(inbox);
            }
        }
        while (reader.hasCell()) {
            reader.read(inbox);
        }
        assertThat(inbox.frames).isEqualTo(written);
    }

    @Test
    void aFrameIsWholeOnlyOnceItsLastPieceIsWritten() {
        MemorySegment ring = Arena.ofAuto().allocate(Ring.bytesFor(64), Ring.LINE_BYTES);
        RingWriter writer = new RingWriter(ring);
        RingReader reader = new RingReader(ring, () -> {});
        List<Boolean> halfWay = new ArrayList<>();
        Payload watched = new Payload() {
            @Override
            public long byteSize() {
                return Integer.MAX_VALUE;
            }

            @Override
            public void pack(long offset, MemorySegment target, long targetOffset, long length) {
                if (reader.peek(0) != null) {
                    halfWay.add(reader.isWhole());
                }
            }

            @Override
            public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {}

            @Override
            public MemorySegment contiguous() {
                return null;
            }
        };
        for (int length = 0; length < 3 * LARGEST_PAYLOAD; length += 331) {
            assertThat(writer.write(new Header(), watched, 0, length)).isTrue();
            assertThat(reader.peek(0)).isNotNull();
            assertThat(reader.isWhole()).isTrue();
            assertThat(reader.take(watched, 0)).isTrue();
        }
        assertThat(halfWay).isNotEmpty().containsOnly(false);
    }

    @Test
    void ringsShrinkAsAHostGetsMoreRanks() {
        assertThat(Ring.bytesFor(2)).isGreaterThan(Ring.bytesFor(64));
        assertThat(Ring.bytesFor(16_384)).isEqualTo(Ring.smallestBytes());
    }
}
