package io.tandem.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.lang.foreign.MemorySegment;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Whatever a peer sends is understood or refused with a cause. With {@code JAZZER_FUZZ=1}, Jazzer searches for inputs. */
@Tag("long")
@ExtendWith(QuietLeftovers.class)
class FrameFuzzTest {
    /** The engine sizes its store by a frame's length, so the decoder must bound it. */
    private static final int LARGEST_PLAUSIBLE_PAYLOAD = 16 * 1024 * 1024;

    @BeforeAll
    static void loadClasses() {
        StrayFrames.loadClasses();
    }

    @FuzzTest(maxDuration = "20s")
    void anyBytesAreFramesOrAProtocolError(FuzzedDataProvider data) throws ReflectiveOperationException {
        Dice dice = new Dice(data.consumeByte());
        byte[] stream = data.consumeRemainingAsBytes();
        Encoder encoder = new Encoder(stream.length);
        Internals.Decoder decoder = Internals.frameDecoder(encoder);
        try {
            for (int start = 0; start < stream.length; ) {
                int end = Math.min(stream.length, start + dice.between(1, 3 * Header.BYTES));
                decoder.accept(MemorySegment.ofArray(stream), start, end);
                start = end;
            }
            if (!encoder.inFrame) {
                assertThat(stream.length - encoder.output.position()).isLessThan(Header.BYTES);
            }
        } catch (ProtocolException refusal) {
            assertThat(refusal).hasMessageContaining("the limit is");
        }
        int decoded = encoder.output.position();
        assertThat(Arrays.copyOf(encoder.output.array(), decoded)).isEqualTo(Arrays.copyOf(stream, decoded));
    }

    @FuzzTest(maxDuration = "60s")
    void anyFramesLeaveAnEngineWorkingOrFailedWithACause(FuzzedDataProvider data) {
        new StrayFrames(data.consumeRemainingAsBytes()).run();
    }

    @Test
    void aSignatureWithAnUnknownReductionIsAMismatchAndNoCrash() {
        new StrayFrames(HexFormat.of().parseHex("74616e64656d3a2072616e6b205ffffb948f8f8f8f8f8f8f8f8f0f8fffffff"))
                .run();
    }

    /** Without a search, the test above has only the empty input. */
    @Test
    void randomFramesLeaveAnEngineWorkingOrFailedWithACause() {
        LongStream.range(0, 2000).forEach(seed -> new StrayFrames(new Dice(seed).bytes(60)).run());
    }

    /** Writes the frames out again, which must give the bytes that they came from. */
    private static final class Encoder implements Receiver {
        final ByteBuffer output;
        boolean inFrame;

        Encoder(int capacity) {
            output = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public Sink beginFrame(Header header, int payloadBytes) {
            assertThat(inFrame).isFalse();
            assertThat(payloadBytes).isBetween(0, LARGEST_PLAUSIBLE_PAYLOAD);
            inFrame = true;
            output.putInt(payloadBytes)
                    .putInt(header.type)
                    .putLong(header.first)
                    .putLong(header.second)
                    .putLong(header.third);
            Sink sink = new Sink();
            sink.aim(Bytes.of(output.array()), output.position(), Math.min(payloadBytes, output.remaining()));
            return sink;
        }

        @Override
        public void endFrame(Header header, int payloadBytes) {
            assertThat(inFrame).isTrue();
            inFrame = false;
            output.position(output.position() + payloadBytes);
        }

        @Override
        public void linkEnded(String cause) {
            throw new AssertionError("only the socket knows when a link ends");
        }
    }
}
