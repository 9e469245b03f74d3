package io.tandem.internal.job.proof;

import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** One attempt to reach a listener and prove the secret to it. It is its key's attachment. */
public final class Dial {
    public final InetSocketAddress address;
    public final SelectionKey key;

    private final Security security;
    private final String acceptor;
    private final Identity claim;
    private @Nullable Handshake handshake;
    private boolean proven;

    public Dial(InetSocketAddress address, Selector selector, Security security, String acceptor, Identity claim)
            throws IOException {
        this.address = address;
        this.security = security;
        this.acceptor = acceptor;
        this.claim = claim;
        key = Sockets.dial(address, selector);
        key.attach(this);
    }

    public SocketChannel socket() {
        return (SocketChannel) key.channel();
    }

    /** Acts on what has arrived, and returns the stream once the other side is proven. */
    @Nullable
    public SocketStream advance() throws IOException {
        if (handshake == null) {
            if (!Sockets.finishDialling(key)) {
                return null;
            }
            if (socket().getLocalAddress().equals(address)) {
                // TCP lets a socket connect to itself if it is lent the very port at which nobody listens.
                throw new ConnectException("Connection refused");
            }
            handshake = Handshake.dial(socket(), security, security.wantsEncryption(socket()), acceptor, claim);
        }
        proven = proven || handshake.advance();
        return proven ? handshake.stream() : null;
    }

    public void close() {
        Sockets.close(key.channel());
    }
}
