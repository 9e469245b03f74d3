package io.tandem.internal.job.link;

import io.tandem.internal.job.wire.Card;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a job needs to reach an {@link OpenPort}, as a text that holds no secret. */
record PortName(String id, long hostKey, List<InetSocketAddress> addresses) {
    private static final String PREFIX = "tandem";

    static PortName parse(String text) {
        String[] parts = text.strip().split(":", 5);
        try {
            if (parts.length == 5 && parts[0].equals(PREFIX)) {
                int port = Integer.parseInt(parts[3]);
                return new PortName(
                        parts[1],
                        Long.parseUnsignedLong(parts[2], 16),
                        Stream.of(parts[4].split(",", Card.MOST_ADDRESSES))
                                .map(address -> new InetSocketAddress(InetAddress.ofLiteral(address), port))
                                .toList());
            }
        } catch (IllegalArgumentException _) {
            // The message below says more.
        }
        throw new IllegalArgumentException("\"" + text + "\" is not the name of a port");
    }

    String acceptorName() {
        return "port " + id;
    }

    @Override
    public String toString() {
        return String.join(
                ":",
                PREFIX,
                id,
                Long.toHexString(hostKey),
                Integer.toString(addresses.getFirst().getPort()),
                addresses.stream()
                        .map(address -> address.getAddress().getHostAddress())
                        .collect(Collectors.joining(",")));
    }
}
