package io.tandem.internal.job;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** Collects frames from a channel that does not block. */
final class FrameReader {
    private static final int FIRST_BYTES = 4096;

    private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    private @Nullable ByteBuffer body;

    /** Returns the next frame, or null if it has not yet arrived in full. Memory grows only with what does arrive. */
    @Nullable
    Frame read(ReadableByteChannel channel) throws IOException {
        if (body == null && !fill(length, channel)) {
            return null;
        }
        int bytes = length.getInt(0);
        if (bytes < 1 || bytes > Frame.MAX_BYTES) {
            throw new ProtocolException("a message of " + bytes + " bytes");
        }
        ByteBuffer part = body != null ? body : ByteBuffer.allocate(Math.min(bytes, FIRST_BYTES));
        while (fill(part, channel)) {
            if (part.capacity() == bytes) {
                body = null;
                length.clear();
                return Frame.decode(part.flip());
            }
            part = ByteBuffer.allocate(Math.min(bytes, 4 * part.capacity())).put(part.flip());
        }
        body = part;
        return null;
    }

    /** Reads what has arrived, never more than fits, and returns whether the buffer is full. */
    static boolean fill(ByteBuffer buffer, ReadableByteChannel channel) throws IOException {
        if (channel.read(buffer) < 0) {
            throw new EOFException("the connection was closed");
        }
        return !buffer.hasRemaining();
    }
}
