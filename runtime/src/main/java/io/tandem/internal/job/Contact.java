package io.tandem.internal.job;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.UnknownHostException;

/** Where a rank listens for its peers. */
record Contact(InetAddress address, int port) {
    static Contact read(Frame frame) throws ProtocolException {
        try {
            return new Contact(InetAddress.getByAddress(frame.nextBytes()), frame.nextIntBelow(PortRange.MAX_PORT + 1));
        } catch (UnknownHostException e) {
            throw new ProtocolException("an address that is neither IPv4 nor IPv6");
        }
    }

    Frame writeTo(Frame frame) {
        return frame.put(address.getAddress()).put(port);
    }

    /** A rank that reached the coordinator over loopback is on the coordinator's host. */
    InetSocketAddress seenFrom(InetAddress coordinator) {
        boolean onCoordinatorsHost = address.isLoopbackAddress() && !coordinator.isLoopbackAddress();
        return new InetSocketAddress(onCoordinatorsHost ? coordinator : address, port);
    }
}
