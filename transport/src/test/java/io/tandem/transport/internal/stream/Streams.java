package io.tandem.transport.internal.stream;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;

/** Makes the two ends of a connection over loopback. */
public final class Streams {
    private Streams() {}

    public static List<SocketStream> plain() throws IOException {
        try (ServerSocketChannel listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            SocketChannel dialled = SocketChannel.open(listener.getLocalAddress());
            return List.of(withoutDelay(dialled), withoutDelay(listener.accept()));
        }
    }

    /** The ends do not block. */
    public static List<TlsStream> encrypted(Tls tls) throws IOException {
        List<SocketStream> ends = plain();
        TlsStream dialled = tls.over(ends.get(0).socket(), true);
        TlsStream accepted = tls.over(ends.get(1).socket(), false);
        dialled.socket().configureBlocking(false);
        accepted.socket().configureBlocking(false);
        for (boolean done = false; !done; ) {
            done = dialled.shakeHands();
            done &= accepted.shakeHands();
        }
        return List.of(dialled, accepted);
    }

    private static SocketStream withoutDelay(SocketChannel socket) throws IOException {
        return new SocketStream(socket.setOption(StandardSocketOptions.TCP_NODELAY, true));
    }
}
