package io.tandem.transport.internal.tcp;

import io.netty.channel.ChannelId;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.nio.channels.SocketChannel;

/** A channel without Netty's globally unique id, which takes a scan of the network cards and warns if there is none. */
final class AnonymousChannel extends NioSocketChannel {
    AnonymousChannel(SocketChannel socket) {
        super(socket);
    }

    @Override
    protected ChannelId newId() {
        return new LocalId();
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
