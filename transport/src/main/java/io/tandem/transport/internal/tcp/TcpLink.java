package io.tandem.transport.internal.tcp;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A link over a socket that Netty watches. Frames gather in a staging chunk until a flush; a large off-heap payload follows the chunk
 * in the same system call, without a copy. Once a flush has begun, the link takes nothing more until all is out.
 */
public final class TcpLink implements Link {
    public static final int EAGER_BYTES = 128 * 1024;
    /** Below this, copying costs less than a gathering write. */
    private static final int DIRECT_BYTES = 16 * 1024;

    private final SocketStream stream;
    private final LinkChannel channel;
    private final TcpReader reader;
    private final Staging staging;
    private Staging.@Nullable Chunk chunk;
    private int stagedBytes;
    private @Nullable ByteBuffer trailingPayload;

    private final Views views = new Views();
    private boolean blocked;

    TcpLink(SocketStream stream, LinkChannel channel, TcpReader reader, Staging staging) {
        this.stream = stream;
        this.channel = channel;
        this.reader = reader;
        this.staging = staging;
    }

    @Override
    public int eagerBytes() {
        return EAGER_BYTES;
    }

    @Override
    public int fragmentBytes(Payload data) {
        return data.offHeap() == null ? Staging.PAYLOAD_BYTES : FrameDecoder.MAX_PAYLOAD_BYTES;
    }

    @Override
    public boolean gainsFromBatching() {
        return true;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        MemorySegment direct = length >= DIRECT_BYTES ? data.offHeap() : null;
        int staged = Header.BYTES + (direct == null ? length : 0);
        boolean fits = !blocked && trailingPayload == null && stagedBytes + staged <= Staging.CHUNK_BYTES;
        if (!fits && !flush()) {
            return false;
        }
        if (chunk == null) {
            chunk = staging.take();
            chunk.view().clear();
        }
        FrameDecoder.encode(header, length, chunk.view(), stagedBytes);
        if (direct != null) {
            trailingPayload = views.of(direct, offset, length);
        } else if (length > 0) {
            data.pack(offset, chunk.memory(), (long) stagedBytes + Header.BYTES, length);
        }
        stagedBytes += staged;
        return true;
    }

    @Override
    public boolean flush() {
        Staging.Chunk held = chunk;
        if (held == null) {
            return true;
        }
        if (!channel.isOpen()) {
            return false;
        }
        boolean written = false;
        try {
            written = write(held.view().limit(stagedBytes));
        } catch (IOException broken) {
            channel.endAfterReading(broken);
        }
        if (blocked == written) {
            blocked = !written;
            channel.watchForRoom(blocked);
        }
        if (written) {
            staging.giveBack(held);
            chunk = null;
            trailingPayload = null;
            stagedBytes = 0;
        }
        return written;
    }

    /** Wakes the peer, on a link that carries nothing else. Zeros read as empty frames. */
    public void poke() {
        Staging.Chunk borrowed = staging.take();
        try {
            // A socket too full for this will wake the peer anyway.
            write(borrowed.view().clear().limit(1).put(0, (byte) 0));
        } catch (IOException _) {
            // Nobody is left to wake, as the reader will find.
        }
        staging.giveBack(borrowed);
    }

    @Override
    public @Nullable Header peek(int looks) {
        return reader.peek(looks);
    }

    @Override
    public boolean take(Payload into, long offset) {
        reader.take(into, offset);
        return true;
    }

    @Override
    public @Nullable PeerMemory peerMemory() {
        return null;
    }

    /** Names who gets the frames; with null, they are dropped. */
    public void listen(@Nullable Receiver receiver) {
        reader.listen(receiver);
    }

    /** Tells the peer that no more frames come. It answers by closing the connection. */
    public void shutDownOutput() {
        channel.shutDownOutput();
    }

    /** Ends the link at once, and tells its receiver so. */
    public void close() {
        channel.end();
    }

    public boolean isOpen() {
        return channel.isOpen();
    }

    void read() {
        channel.readNow();
    }

    /** Returns whether the socket took everything. */
    private boolean write(ByteBuffer staged) throws IOException {
        return trailingPayload == null ? stream.write(staged) : stream.write(staged, trailingPayload);
    }
}
