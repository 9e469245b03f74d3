package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.ProtocolException;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of bytes into frames, wherever the reads happen to end. It buffers nothing but a partial header. */
final class FrameDecoder {
    static final int MAX_PAYLOAD_BYTES = 4 * 1024 * 1024;

    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final Receiver receiver;
    private final Header header = new Header();
    private final MemorySegment partialHeader = MemorySegment.ofArray(new byte[Header.BYTES]);
    private int partialBytes;
    private int payloadBytes;
    private int missingBytes;
    private @Nullable Sink sink;

    FrameDecoder(Receiver receiver) {
        this.receiver = receiver;
    }

    static void encode(Header header, int payloadBytes, MemorySegment target, long offset) {
        target.set(INT, offset, payloadBytes);
        target.set(INT, offset + 4, header.type);
        target.set(LONG, offset + 8, header.first);
        target.set(LONG, offset + 16, header.second);
        target.set(LONG, offset + 24, header.third);
    }

    /** Takes the next bytes of the stream. */
    void accept(MemorySegment bytes, int start, int end) throws ProtocolException {
        int offset = start;
        while (offset < end) {
            int available = end - offset;
            if (sink != null) {
                int piece = Math.min(available, missingBytes);
                sink.accept(bytes, offset, piece);
                offset += piece;
                payloadArrived(piece);
            } else if (partialBytes == 0 && available >= Header.BYTES) {
                beginFrame(bytes, offset);
                offset += Header.BYTES;
            } else {
                int piece = Math.min(available, Header.BYTES - partialBytes);
                MemorySegment.copy(bytes, offset, partialHeader, partialBytes, piece);
                offset += piece;
                partialBytes = (partialBytes + piece) % Header.BYTES;
                if (partialBytes == 0) {
                    beginFrame(partialHeader, 0);
                }
            }
        }
    }

    /** Returns the sink of the payload that is arriving, if one is. */
    @Nullable
    Sink sink() {
        return sink;
    }

    /** Notes that the sink has got more of the payload. */
    void payloadArrived(int length) {
        missingBytes -= length;
        if (missingBytes == 0) {
            sink = null;
            receiver.endFrame(header, payloadBytes);
        }
    }

    private void beginFrame(MemorySegment bytes, long offset) throws ProtocolException {
        payloadBytes = bytes.get(INT, offset);
        if (payloadBytes < 0 || payloadBytes > MAX_PAYLOAD_BYTES) {
            throw new ProtocolException("a frame claims " + payloadBytes + " bytes; the limit is " + MAX_PAYLOAD_BYTES);
        }
        header.set(
                bytes.get(INT, offset + 4),
                bytes.get(LONG, offset + 8),
                bytes.get(LONG, offset + 16),
                bytes.get(LONG, offset + 24));
        missingBytes = payloadBytes;
        sink = receiver.beginFrame(header, payloadBytes);
        payloadArrived(0);
    }
}
