package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.environment.Interfaces;
import io.tandem.internal.job.environment.Place;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Who a rank is, and where it listens.
 *
 * @param hostKey the same for the ranks of one host
 * @param addresses the first is the one to use from that host
 */
public record Card(Identity identity, String host, long hostKey, List<InetSocketAddress> addresses) {
    public static final int MOST_ADDRESSES = 9;
    private static final int LONGEST_HOST = 128;

    /** What {@link #encode} gives at most. */
    public static final int MOST_BYTES = 64 + 3 * LONGEST_HOST + 24 * MOST_ADDRESSES;

    public static Card decode(ByteBuffer bytes) throws ProtocolException {
        Packet packet = Packet.decode(bytes.position(bytes.position() + Integer.BYTES), Kind.values());
        Identity identity = new Identity(packet.nextLong(), packet.nextIntBelow(Place.MAX_RANKS));
        String host = packet.nextText();
        long hostKey = packet.nextLong();
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (int left = packet.nextIntBelow(MOST_ADDRESSES + 1); left > 0; left--) {
            Contact contact = Contact.read(packet);
            addresses.add(new InetSocketAddress(contact.address(), contact.port()));
        }
        return new Card(identity, host, hostKey, addresses);
    }

    public ByteBuffer encode() {
        Packet packet = Packet.of(Kind.MEETING).put(identity.job()).put(identity.rank());
        packet.put(host.substring(0, Math.min(host.length(), LONGEST_HOST)))
                .put(hostKey)
                .put(addresses.size());
        addresses.forEach(address -> new Contact(address.getAddress(), address.getPort()).writeTo(packet));
        return packet.encode();
    }

    public Card at(List<InetSocketAddress> listeners) {
        return new Card(identity, host, hostKey, listeners);
    }

    /** Returns those of a listener's addresses that are worth trying from its own host, or from another. */
    public static List<InetSocketAddress> toTry(List<InetSocketAddress> addresses, boolean sameHost) {
        List<InetSocketAddress> outer = new ArrayList<>();
        for (InetSocketAddress address : addresses) {
            if (!sameHost && !address.getAddress().isLoopbackAddress()) {
                outer.add(address);
            }
        }
        // Containers may share a network and nothing else.
        return outer.isEmpty() ? addresses.subList(0, Math.min(1, addresses.size())) : outer;
    }

    /** Returns where a listener can be reached, as a card lists it. */
    public static List<InetSocketAddress> addressesOf(ServerSocketChannel listener) throws IOException {
        InetSocketAddress bound = (InetSocketAddress) listener.getLocalAddress();
        List<InetAddress> addresses = new ArrayList<>(List.of(bound.getAddress()));
        if (bound.getAddress().isAnyLocalAddress()) {
            addresses.set(0, InetAddress.getLoopbackAddress());
            Interfaces.allAddresses().stream()
                    .filter(address -> !address.isLoopbackAddress())
                    .sorted(Comparator.comparing(address -> !(address instanceof Inet4Address)))
                    .limit(MOST_ADDRESSES - 1)
                    .forEach(addresses::add);
        }
        List<InetSocketAddress> unscoped = new ArrayList<>();
        for (InetAddress address : addresses) {
            unscoped.add(new InetSocketAddress(InetAddress.getByAddress(address.getAddress()), bound.getPort()));
        }
        return unscoped;
    }
}
