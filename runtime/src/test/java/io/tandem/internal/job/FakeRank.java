package io.tandem.internal.job;

import io.tandem.internal.job.Frame.Kind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;

/** A connection to a coordinator that knows the secret, and that a test drives message by message. */
final class FakeRank implements AutoCloseable {
    private final SocketChannel channel;
    private final FrameReader reader = new FrameReader();

    FakeRank(int port, int rank) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(Jobs.LOOPBACK, port));
        Handshake handshake =
                Handshake.dial(channel, Jobs.security(), false, Handshake.COORDINATOR, new Identity(0, rank));
        while (!handshake.advance()) {}
    }

    Frame hello(String version, int size) throws IOException {
        send(Frame.of(Kind.HELLO).put(version).put(size).put("fake"));
        return receive();
    }

    void join(int listeningPort) throws IOException {
        send(new Contact(Jobs.LOOPBACK, listeningPort)
                .writeTo(Frame.of(Kind.JOIN).put("another host"))
                .put(false));
    }

    void send(Frame frame) throws IOException {
        channel.write(frame.encode());
    }

    Frame receive() throws IOException {
        Frame frame;
        while ((frame = reader.read(channel)) == null) {}
        return frame;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
