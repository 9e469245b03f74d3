package io.tandem.transport.internal.tcp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelId;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.nio.channels.SocketChannel;

/**
 * A link's Netty channel, which watches the socket and ends its life. The bytes bypass its pipeline and its queue, which
 * would allocate for each write and double what the JIT has to compile.
 */
final class LinkChannel extends NioSocketChannel {
    private final TcpReader reader;

    LinkChannel(SocketChannel socket, TcpReader reader) {
        super(socket);
        this.reader = reader;
        config().setTcpNoDelay(true)
                .setAllocator(UnpooledByteBufAllocator.DEFAULT)
                .setRecvByteBufAllocator(new NoBuffers());
        pipeline().addLast(reader);
    }

    /** Reads without asking the selector first, which saves a system call when data is likely. */
    void readNow() {
        try {
            if (isOpen() && !reader.read()) {
                var _ = close();
            }
        } catch (IOException | RuntimeException e) {
            pipeline().fireExceptionCaught(e);
        }
    }

    void readLeftovers() {
        if (reader.hasLeftovers()) {
            readNow();
        }
    }

    /** A write has failed. The link ends once all that had arrived is read, even if the socket itself is sound. */
    void endAfterReading(IOException cause) {
        if (!isOutputShutdown()) {
            reader.failWhenDrained(cause);
            eventLoop().execute(this::readNow);
        }
    }

    /** Keeps data from ending a select, if it only trickles in. Returns the time until {@link #endNap} is due, or 0. */
    long beginNap() {
        long napNs = reader.napNs();
        if (napNs > 0) {
            config().setAutoRead(false);
        }
        return napNs;
    }

    void endNap() {
        if (!config().isAutoRead()) {
            config().setAutoRead(true);
            readNow();
        }
    }

    /** Says whether room in the socket should end a select. */
    void watchForRoom(boolean wanted) {
        if (wanted) {
            setOpWrite();
        } else {
            clearOpWrite();
        }
    }

    @Override
    protected int doReadBytes(ByteBuf unused) throws IOException {
        return reader.read() ? 0 : -1;
    }

    /** Netty's globally unique id takes a scan of the network cards, and warns if there is none. */
    @Override
    protected ChannelId newId() {
        return new LocalId();
    }

    private static final class NoBuffers extends DefaultMaxMessagesRecvByteBufAllocator {
        @Override
        @SuppressWarnings("deprecation") // The type that Netty's interface returns.
        public Handle newHandle() {
            return new MaxMessageHandle() {
                @Override
                public ByteBuf allocate(ByteBufAllocator unused) {
                    return Unpooled.EMPTY_BUFFER;
                }

                @Override
                public int guess() {
                    return 0;
                }
            };
        }
    }

    private static final class LocalId implements ChannelId {
        private static final long serialVersionUID = 1;

        @Override
        public String asShortText() {
            return Integer.toHexString(hashCode());
        }

        @Override
        public String asLongText() {
            return asShortText();
        }

        @Override
        public int compareTo(ChannelId other) {
            return Integer.compare(hashCode(), other.hashCode());
        }
    }
}
