package io.tandem.transport.internal.tcp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.net.ProtocolException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a TCP link. Netty reads into a chunk that all links share, except that the rest of a large
 * payload is read straight into the memory that it is meant for.
 */
final class TcpReader extends ChannelInboundHandlerAdapter {
    /** Below this, copying costs less than the extra read that a direct one takes. */
    private static final int DIRECT_BYTES = 32 * 1024;
    /** A direct payload is likely followed by another, so little is read with its header. */
    private static final int PEEK_BYTES = 1024;

    private static final int READS_PER_POLL = 4;

    private final TcpLinks links;
    private final Staging.Chunk shared;
    private @Nullable Receiver receiver;
    private @Nullable FrameDecoder decoder;
    private @Nullable ByteBuf direct;
    private boolean peek;
    private String endCause = "it closed the connection";

    TcpReader(TcpLinks links, Staging.Chunk shared) {
        this.links = links;
        this.shared = shared;
    }

    /** Names who gets the frames; with null, they are dropped. */
    void listen(@Nullable Receiver receiver) {
        this.receiver = receiver;
        decoder = receiver == null ? null : new FrameDecoder(receiver);
        direct = null;
    }

    RecvByteBufAllocator allocator() {
        return new DefaultMaxMessagesRecvByteBufAllocator(READS_PER_POLL) {
            @Override
            @SuppressWarnings("deprecation") // The type that Netty's interface returns.
            public Handle newHandle() {
                return new MaxMessageHandle() {
                    @Override
                    public ByteBuf allocate(ByteBufAllocator unused) {
                        return nextBuffer().retain();
                    }

                    @Override
                    public int guess() {
                        return Staging.CHUNK_BYTES;
                    }
                };
            }
        };
    }

    private ByteBuf nextBuffer() {
        Sink sink = decoder == null ? null : decoder.sink();
        if (sink == null || sink.wanted() == 0) {
            direct = null;
        } else if (direct == null && sink.wanted() >= DIRECT_BYTES) {
            MemorySegment target = sink.directTarget();
            direct = target == null ? null : Staging.wrap(target).clear();
        }
        if (direct != null) {
            return direct;
        }
        // Netty fills a buffer from its writer index to its end.
        int start = peek ? Staging.CHUNK_BYTES - PEEK_BYTES : 0;
        return shared.buffer().setIndex(start, start);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws ProtocolException {
        ByteBuf buffer = (ByteBuf) message;
        int start = buffer.readerIndex();
        int length = buffer.readableBytes();
        buffer.skipBytes(length).release();
        links.noteRead();
        if (decoder == null) {
            return;
        }
        peek = direct != null;
        if (peek) {
            Objects.requireNonNull(decoder.sink()).advance(length);
            direct = buffer.isWritable() ? buffer : null;
            decoder.payloadArrived(length);
        } else {
            decoder.accept(shared.memory(), start, start + length);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            endCause = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        } else {
            links.noteFault(cause);
            listen(null);
        }
        var _ = context.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        Receiver last = receiver;
        listen(null);
        links.noteRead();
        if (last != null) {
            last.linkEnded(endCause);
        }
    }
}
