package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** Collects packets from a channel that does not block. */
public final class PacketReader {
    private static final int FIRST_BYTES = 4096;

    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private @Nullable ByteBuffer body;

    /** Returns the next packet, or null if it has not yet arrived in full. Memory grows only with what does arrive. */
    @Nullable
    public Packet read(ReadableByteChannel channel) throws IOException {
        if (body == null && !fill(length, channel)) {
            return null;
        }
        int bytes = Packet.checkLength(length.getInt(0));
        ByteBuffer part = body != null ? body : ByteBuffer.allocate(Math.min(bytes, FIRST_BYTES));
        while (fill(part, channel)) {
            if (part.capacity() == bytes) {
                body = null;
                length.clear();
                return Packet.decode(part.flip(), Kind.values());
            }
            part = ByteBuffer.allocate(Math.min(bytes, 4 * part.capacity())).put(part.flip());
        }
        body = part;
        return null;
    }

    /** Reads what has arrived, never more than fits, and returns whether the buffer is full. */
    public static boolean fill(ByteBuffer buffer, ReadableByteChannel channel) throws IOException {
        if (channel.read(buffer) < 0) {
            throw new EOFException("the connection was closed");
        }
        return !buffer.hasRemaining();
    }
}
