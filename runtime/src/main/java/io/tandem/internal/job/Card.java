package io.tandem.internal.job;

import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Who a rank is, and where it listens.
 *
 * @param hostKey the same for the ranks of one host
 * @param addresses the first is the one to use from that host
 */
public record Card(Identity identity, String host, long hostKey, List<InetSocketAddress> addresses) {
    static final int MOST_ADDRESSES = 9;
    private static final int LONGEST_HOST = 128;

    /** What {@link #encode} gives at most. */
    public static final int MOST_BYTES = 64 + 3 * LONGEST_HOST + 24 * MOST_ADDRESSES;

    public static Card decode(ByteBuffer bytes) throws ProtocolException {
        Frame frame = Frame.decode(bytes.position(bytes.position() + Integer.BYTES));
        Identity identity = new Identity(frame.nextLong(), frame.nextIntBelow(Place.MAX_RANKS));
        String host = frame.nextText();
        long hostKey = frame.nextLong();
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (int left = frame.nextIntBelow(MOST_ADDRESSES + 1); left > 0; left--) {
            Contact contact = Contact.read(frame);
            addresses.add(new InetSocketAddress(contact.address(), contact.port()));
        }
        return new Card(identity, host, hostKey, addresses);
    }

    public ByteBuffer encode() {
        Frame frame = Frame.of(Frame.Kind.MEETING).put(identity.job()).put(identity.rank());
        frame.put(host.substring(0, Math.min(host.length(), LONGEST_HOST)))
                .put(hostKey)
                .put(addresses.size());
        addresses.forEach(address -> new Contact(address.getAddress(), address.getPort()).writeTo(frame));
        return frame.encode();
    }

    public Card at(List<InetSocketAddress> listeners) {
        return new Card(identity, host, hostKey, listeners);
    }

    /** Returns those of a listener's addresses that are worth trying from its own host, or from another. */
    static List<InetSocketAddress> toTry(List<InetSocketAddress> addresses, boolean sameHost) {
        List<InetSocketAddress> outer = new ArrayList<>();
        for (InetSocketAddress address : addresses) {
            if (!sameHost && !address.getAddress().isLoopbackAddress()) {
                outer.add(address);
            }
        }
        // Containers may share a network and nothing else.
        return outer.isEmpty() ? addresses.subList(0, Math.min(1, addresses.size())) : outer;
    }
}
