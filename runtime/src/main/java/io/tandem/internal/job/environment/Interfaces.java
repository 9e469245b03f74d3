package io.tandem.internal.job.environment;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds this host's addresses. */
public final class Interfaces {
    public static final String VARIABLE = "TANDEM_INTERFACE";

    private Interfaces() {}

    /**
     * Returns the address, IPv4 if there is one, that fits an interface's name, a range such as {@code 10.0.0.0/24}, or
     * a single address.
     *
     * @throws IllegalArgumentException if the choice is malformed or this host has no such address
     */
    public static InetAddress addressOn(String choice) throws SocketException {
        int slash = choice.indexOf('/');
        InetAddress range = Endpoint.literal(slash < 0 ? choice : choice.substring(0, slash));
        int allBits = range == null ? 0 : Byte.SIZE * range.getAddress().length;
        int bits = slash < 0 ? allBits : Variables.wholeNumber(choice.substring(slash + 1));
        if (slash >= 0 && (range == null || bits < 0 || bits > allBits)) {
            throw Variables.malformed(VARIABLE, choice, "an interface's name, or a range such as 10.0.0.0/24");
        }
        InetAddress found = null;
        List<String> present = new ArrayList<>();
        for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            for (InetAddress address : Collections.list(card.getInetAddresses())) {
                // An IPv6 link-local address means nothing to another host without that host's own scope.
                if (!card.isUp() || (address.isLinkLocalAddress() && !(address instanceof Inet4Address))) {
                    continue;
                }
                present.add(card.getName() + " " + address.getHostAddress());
                boolean fits = range == null ? card.getName().equals(choice) : sharePrefix(address, range, bits);
                if (fits && !(found instanceof Inet4Address)) {
                    found = address;
                }
            }
        }
        if (found == null) {
            throw Variables.malformed(VARIABLE, choice, "a network of this host: " + String.join(", ", present));
        }
        return found;
    }

    /** Returns the addresses of all interfaces that are up, but for those that mean nothing without a scope. */
    public static List<InetAddress> allAddresses() throws SocketException {
        List<InetAddress> addresses = new ArrayList<>();
        for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            if (card.isUp()) {
                card.inetAddresses()
                        .filter(address -> address instanceof Inet4Address || !address.isLinkLocalAddress())
                        .forEach(addresses::add);
            }
        }
        return addresses;
    }

    private static boolean sharePrefix(InetAddress one, InetAddress other, int bits) {
        byte[] a = one.getAddress();
        byte[] b = other.getAddress();
        BigInteger difference = new BigInteger(1, a).xor(new BigInteger(1, b));
        return a.length == b.length && difference.bitLength() <= Byte.SIZE * a.length - bits;
    }
}
