package io.tandem.transport.internal.tcp;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A link over a Netty channel. Frames gather in a staging chunk until a flush; a large off-heap payload follows the
 * chunk in the same system call, without a copy. A flush tries the socket
 * itself and leaves to Netty only what does not fit; until that is out, the link takes nothing more.
 */
public final class TcpLink implements Link {
    private static final int EAGER_BYTES = 128 * 1024;
    /** Below this, copying costs less than wrapping. */
    private static final int DIRECT_BYTES = 16 * 1024;

    private final SocketChannel socket;
    private final NioSocketChannel channel;
    private final TcpReader reader;
    private final Staging staging;
    private Staging.@Nullable Chunk chunk;
    private int stagedBytes;
    private @Nullable ByteBuffer trailingPayload;
    private final @Nullable ByteBuffer[] gathered = new ByteBuffer[2];
    private boolean writing;

    TcpLink(SocketChannel socket, NioSocketChannel channel, TcpReader reader, Staging staging) {
        this.socket = socket;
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
        return offHeap(data) == null ? Staging.PAYLOAD_BYTES : FrameDecoder.MAX_PAYLOAD_BYTES;
    }

    @Override
    public boolean gainsFromBatching() {
        return true;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        MemorySegment direct = length >= DIRECT_BYTES ? offHeap(data) : null;
        int staged = Header.BYTES + (direct == null ? length : 0);
        boolean fits = !writing && trailingPayload == null && stagedBytes + staged <= Staging.CHUNK_BYTES;
        if (!fits && !flush()) {
            return false;
        }
        if (chunk == null) {
            chunk = staging.take();
        }
        FrameDecoder.encode(header, length, chunk.memory(), stagedBytes);
        if (direct != null) {
            trailingPayload = direct.asSlice(offset, length).asByteBuffer();
        } else if (length > 0) {
            data.pack(offset, chunk.memory(), (long) stagedBytes + Header.BYTES, length);
        }
        stagedBytes += staged;
        return true;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports failures to the pipeline.
    public boolean flush() {
        Staging.Chunk held = chunk;
        if (held == null) {
            return true;
        }
        if (writing) {
            channel.unsafe().forceFlush();
        } else if (channel.isActive()) {
            ByteBuffer staged = held.view().clear().limit(stagedBytes);
            writing = !writeThrough(staged);
            if (writing) {
                channel.write(
                        held.buffer().setIndex(staged.position(), stagedBytes).retain(), channel.voidPromise());
                if (trailingPayload != null) {
                    channel.write(Unpooled.wrappedBuffer(trailingPayload), channel.voidPromise());
                }
                channel.flush();
            }
        }
        ChannelOutboundBuffer unwritten = channel.unsafe().outboundBuffer();
        if (unwritten == null || !unwritten.isEmpty()) {
            return false;
        }
        staging.giveBack(held);
        chunk = null;
        trailingPayload = null;
        stagedBytes = 0;
        writing = false;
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
        if (channel.isActive()) {
            var _ = channel.shutdownOutput();
        }
    }

    public boolean isOpen() {
        return channel.isOpen();
    }

    /** Reads without asking the selector first, which saves a system call when data is likely. */
    void read() {
        if (channel.isOpen()) {
            channel.unsafe().read();
        }
    }

    /** Returns whether the socket took everything. Netty's queue would cost an allocation for each write. */
    private boolean writeThrough(ByteBuffer staged) {
        try {
            if (trailingPayload == null) {
                socket.write(staged);
                return !staged.hasRemaining();
            }
            gathered[0] = staged;
            gathered[1] = trailingPayload;
            socket.write(gathered);
            gathered[1] = null;
            return !trailingPayload.hasRemaining();
        } catch (IOException nettyWillMeetItToo) {
            return false;
        }
    }

    private static @Nullable MemorySegment offHeap(Payload data) {
        MemorySegment memory = data.contiguous();
        return memory != null && memory.isNative() ? memory : null;
    }
}
