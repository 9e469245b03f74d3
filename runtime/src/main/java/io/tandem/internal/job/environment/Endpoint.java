package io.tandem.internal.job.environment;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** The coordinator's host and port as they were given, not looked up. */
public record Endpoint(String host, int port) {
    public static final String VARIABLE = "TANDEM_COORDINATOR";

    public static Endpoint from(Variables variables, PortRange ports) {
        boolean inStep = Slurm.isInStep(variables);
        if (inStep && !variables.has(VARIABLE)) {
            return new Endpoint(
                    Slurm.stepHosts(variables).getFirst(), ports.first() > 0 ? ports.first() : Slurm.port(variables));
        }
        String text = variables.require(VARIABLE, "the host:port at which rank 0 introduces the ranks");
        int colon = text.lastIndexOf(':');
        int port = Variables.wholeNumber(text.substring(colon + 1));
        String host = text.substring(0, Math.max(colon, 0));
        if (host.startsWith("[") && host.endsWith("]")) {
            host = host.substring(1, host.length() - 1);
        } else if (host.isEmpty() && inStep) {
            host = Slurm.stepHosts(variables).getFirst();
        }
        boolean malformedHost = host.isEmpty() || host.contains(" ") || (host.contains(":") && literal(host) == null);
        if (malformedHost || port < 1 || port > PortRange.MAX_PORT) {
            throw Variables.malformed(VARIABLE, text, "host:port, with a port from 1 to " + PortRange.MAX_PORT);
        }
        return new Endpoint(host, port);
    }

    /** Returns whether the host is left to Slurm, and so no more than a guess at that of {@link TaskZero}. */
    public static boolean isLeftToSlurm(Variables variables, int rank) {
        String text = variables.get(VARIABLE);
        return (text == null || text.lastIndexOf(':') <= 0)
                && String.valueOf(rank).equals(variables.get(Slurm.RANK))
                && Slurm.isInStep(variables);
    }

    /** Returns the address if it was given as {@code localhost} or a loopback number. Other names do not count. */
    @Nullable
    public InetAddress loopback() {
        InetAddress address = host.equalsIgnoreCase("localhost") ? InetAddress.getLoopbackAddress() : literal(host);
        return address != null && address.isLoopbackAddress() ? address : null;
    }

    public InetSocketAddress resolve() throws UnknownHostException {
        InetAddress loopback = loopback();
        return new InetSocketAddress(loopback != null ? loopback : InetAddress.getByName(host), port);
    }

    /** Returns null unless the text is an address in numbers. */
    public static @Nullable InetAddress literal(String text) {
        try {
            return InetAddress.ofLiteral(text);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
