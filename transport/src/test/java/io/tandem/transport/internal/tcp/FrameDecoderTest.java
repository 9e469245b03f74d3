package io.tandem.transport.internal.tcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Inbox;
import java.lang.foreign.MemorySegment;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameDecoderTest {
    @Property(seed = "1", tries = 200)
    void framesComeOutWholeWhereverTheReadsEnd(
            @ForAll @Size(max = 20) List<@IntRange(max = 100) Integer> lengths,
            @ForAll @Size(min = 1, max = 10) List<@IntRange(min = 1, max = 150) Integer> reads)
            throws ProtocolException {
        MemorySegment stream = MemorySegment.ofArray(new byte[20 * (Header.BYTES + 100)]);
        List<Inbox.Delivered> frames = new ArrayList<>();
        int end = 0;
        for (int length : lengths) {
            Inbox.Delivered frame = Inbox.Delivered.sample(frames.size(), length);
            frames.add(frame);
            FrameDecoder.encode(frame.header(), length, stream.asByteBuffer().order(FrameDecoder.ORDER), end);
            frame.data().pack(0, stream, (long) end + Header.BYTES, length);
            end += Header.BYTES + length;
        }

        Inbox inbox = new Inbox();
        FrameDecoder decoder = new FrameDecoder(inbox);
        for (int read = 0, start = 0; start < end; read++) {
            int stop = Math.min(end, start + reads.get(read % reads.size()));
            decoder.accept(stream, start, stop);
            start = stop;
        }
        assertThat(inbox.frames).isEqualTo(frames);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MIN_VALUE, Integer.MAX_VALUE})
    void aLengthPastTheLimitIsRefusedBeforeAnyoneHearsOfIt(int length) {
        MemorySegment stream = MemorySegment.ofArray(new byte[Header.BYTES]);
        FrameDecoder.encode(new Header(), length, stream.asByteBuffer().order(FrameDecoder.ORDER), 0);
        assertThatExceptionOfType(ProtocolException.class)
                .isThrownBy(() -> new FrameDecoder(new Inbox()).accept(stream, 0, Header.BYTES))
                .withMessageContaining(length + " bytes");
    }
}
