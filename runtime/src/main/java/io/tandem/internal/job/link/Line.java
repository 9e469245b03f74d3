package io.tandem.internal.job.link;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.wire.Connection;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

/** A connection on which the leaders of two jobs tell each other of their ranks. It is no link, so its end fails no job. */
public final class Line implements AutoCloseable {
    private static final long NAP_MS = 5;

    private final Selector selector = Selector.open();
    private final Connection connection;
    private final Runnable meanwhile;

    Line(SocketStream stream, Runnable meanwhile) throws IOException {
        this.meanwhile = meanwhile;
        connection = new Connection(stream.socket().register(selector, SelectionKey.OP_READ), stream);
    }

    /** Sends some bytes, and returns those that the other end has sent. */
    public byte[] swap(byte[] own) throws IOException {
        connection.send(Packet.of(Kind.MEETING).put(own));
        Packet theirs = connection.receive();
        while (theirs == null || !connection.tryFlush()) {
            nap(selector, meanwhile);
            selector.selectedKeys().clear();
            theirs = theirs != null ? theirs : connection.receive();
        }
        return theirs.nextBytes();
    }

    @Override
    public void close() {
        connection.close();
        Sockets.close(selector);
    }

    /** Waits briefly, so that the caller's session keeps moving and can end the wait. */
    static void nap(Selector selector, Runnable meanwhile) throws IOException {
        meanwhile.run();
        selector.select(NAP_MS);
    }
}
