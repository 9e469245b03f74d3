package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that {@link Link#peek} has read from a socket, and that are neither taken nor delivered yet. They start with a
 * frame. A link holds a chunk for them only while there are any.
 */
final class Lookahead {
    /** A system call takes about as long as so many looks at memory. */
    private static final int LOOKS_PER_READ = 4;

    private final SocketStream stream;
    private final Staging staging;
    private final Header header = new Header();
    private Staging.@Nullable Chunk chunk;
    private int start;
    private int end;

    Lookahead(SocketStream stream, Staging staging) {
        this.stream = stream;
        this.staging = staging;
    }

    boolean isEmpty() {
        return chunk == null;
    }

    /** Returns a header only once its whole frame is here. */
    @Nullable
    Header peek(int looks) throws IOException {
        Staging.Chunk held = chunk == null ? staging.take() : chunk;
        chunk = held;
        try {
            for (int reads = 0; ; reads++) {
                int needed = Header.BYTES;
                if (end - start >= Header.BYTES) {
                    FrameDecoder.decode(held.view(), start, header);
                    if (header.length < 0 || header.length > TcpLink.EAGER_BYTES) {
                        return Header.OBSTACLE;
                    }
                    needed += header.length;
                }
                if (end - start >= needed) {
                    return header;
                }
                if (reads * LOOKS_PER_READ > looks) {
                    return null;
                }
                if (!fill(held, needed)) {
                    return Header.OBSTACLE;
                }
            }
        } finally {
            giveBackIfEmpty();
        }
    }

    void take(Payload into, long offset) {
        into.unpack(offset, Objects.requireNonNull(chunk).memory(), (long) start + Header.BYTES, header.length);
        start += Header.BYTES + header.length;
        giveBackIfEmpty();
    }

    /** Hands all the bytes to a decoder, if there is one. */
    void drainTo(@Nullable FrameDecoder decoder) throws ProtocolException {
        try {
            if (decoder != null) {
                decoder.accept(Objects.requireNonNull(chunk).memory(), start, end);
            }
        } finally {
            start = end;
            giveBackIfEmpty();
        }
    }

    /** Reads once. Returns false at the end of the stream. */
    private boolean fill(Staging.Chunk held, int needed) throws IOException {
        if (start + needed > Staging.CHUNK_BYTES) {
            held.view().limit(end).position(start).compact();
            end -= start;
            start = 0;
        }
        int length = stream.read(held.view().clear().position(end));
        end += Math.max(0, length);
        return length >= 0;
    }

    private void giveBackIfEmpty() {
        if (chunk != null && start == end) {
            staging.giveBack(chunk);
            chunk = null;
            start = 0;
            end = 0;
        }
    }
}
