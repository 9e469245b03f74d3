package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.environment.PortRange;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.UnknownHostException;

/** Where a rank listens for its peers. */
public record Contact(InetAddress address, int port) {
    public static Contact read(Packet packet) throws ProtocolException {
        try {
            return new Contact(
                    InetAddress.getByAddress(packet.nextBytes()), packet.nextIntBelow(PortRange.MAX_PORT + 1));
        } catch (UnknownHostException e) {
            throw new ProtocolException("an address that is neither IPv4 nor IPv6");
        }
    }

    public Packet writeTo(Packet packet) {
        return packet.put(address.getAddress()).put(port);
    }

    /** A rank that reached the coordinator over loopback is on the coordinator's host. */
    public InetSocketAddress seenFrom(InetAddress coordinator) {
        boolean onCoordinatorsHost = address.isLoopbackAddress() && !coordinator.isLoopbackAddress();
        return new InetSocketAddress(onCoordinatorsHost ? coordinator : address, port);
    }
}
