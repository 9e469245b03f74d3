package io.tandem.internal.job;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.wire.Contact;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.PacketReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;

/** A connection to a coordinator that knows the secret, and that a test drives message by message. */
final class FakeRank implements AutoCloseable {
    private final SocketChannel channel;
    private final PacketReader reader = new PacketReader();

    FakeRank(int port, int rank) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(Jobs.LOOPBACK, port));
        Handshake handshake =
                Handshake.dial(channel, Jobs.security(), false, Handshake.COORDINATOR, new Identity(0, rank));
        while (!handshake.advance()) {}
    }

    Packet hello(String version, int size) throws IOException {
        send(Packet.of(Kind.HELLO).put(version).put(size).put("fake"));
        return receive();
    }

    void join(int listeningPort) throws IOException {
        send(new Contact(Jobs.LOOPBACK, listeningPort)
                .writeTo(Packet.of(Kind.JOIN).put("another host"))
                .put(false));
    }

    void send(Packet packet) throws IOException {
        channel.write(packet.encode());
    }

    Packet receive() throws IOException {
        Packet packet;
        while ((packet = reader.read(channel)) == null) {}
        return packet;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
