package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.lang.foreign.MemorySegment;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of bytes into frames, wherever the reads happen to end. It buffers nothing but a partial header. */
public final class FrameDecoder {
    static final int MAX_PAYLOAD_BYTES = 4 * 1024 * 1024;

    public static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private final Receiver receiver;
    private final Header header = new Header();
    private final ByteBuffer fields = ByteBuffer.allocate(Header.BYTES).order(ORDER);
    private final Bytes partialHeader = Bytes.of(fields.array());
    private int partialBytes;
    private int payloadBytes;
    private int missingBytes;
    private @Nullable Sink sink;

    FrameDecoder(Receiver receiver) {
        this.receiver = receiver;
    }

    /** Writes a header into a buffer that is in {@link #ORDER}. */
    public static void encode(Header header, int payloadBytes, ByteBuffer target, int offset) {
        target.putInt(offset, payloadBytes);
        target.putInt(offset + 4, header.type);
        target.putLong(offset + 8, header.first);
        target.putLong(offset + 16, header.second);
        target.putLong(offset + 24, header.third);
    }

    /** Reads a header from a buffer that is in {@link #ORDER}. */
    public static void decode(ByteBuffer source, int offset, Header header) {
        header.length = source.getInt(offset);
        header.set(
                source.getInt(offset + 4),
                source.getLong(offset + 8),
                source.getLong(offset + 16),
                source.getLong(offset + 24));
    }

    boolean isBetweenFrames() {
        return sink == null && partialBytes == 0;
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
            } else {
                int piece = Math.min(available, Header.BYTES - partialBytes);
                partialHeader.unpack(partialBytes, bytes, offset, piece);
                offset += piece;
                partialBytes = (partialBytes + piece) % Header.BYTES;
                if (partialBytes == 0) {
                    beginFrame();
                }
            }
        }
    }

    /** Returns the sink of the payload that is arriving, if one is. */
    @Nullable
    Sink sink() {
        return sink;
    }

    /** Returns how much of the payload that is arriving has yet to come. */
    int missingBytes() {
        return missingBytes;
    }

    /** Notes that the sink has got more of the payload. */
    void payloadArrived(int length) {
        missingBytes -= length;
        if (missingBytes == 0) {
            sink = null;
            if (isWanted()) {
                receiver.endFrame(header, payloadBytes);
            }
        }
    }

    private void beginFrame() throws ProtocolException {
        decode(fields, 0, header);
        payloadBytes = header.length;
        if (payloadBytes < 0 || payloadBytes > MAX_PAYLOAD_BYTES) {
            throw new ProtocolException("a frame claims " + payloadBytes + " bytes; the limit is " + MAX_PAYLOAD_BYTES);
        }

        missingBytes = payloadBytes;
        sink = isWanted() ? receiver.beginFrame(header, payloadBytes) : new Sink();
        payloadArrived(0);
    }

    private boolean isWanted() {
        return header.type != Header.OF_FABRIC || receiver.isFabric();
    }
}
