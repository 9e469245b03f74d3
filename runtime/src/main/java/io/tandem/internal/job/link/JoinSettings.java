package io.tandem.internal.job.link;

import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Host;
import io.tandem.internal.job.environment.Interfaces;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.internal.news.Ranks;
import io.tandem.internal.news.SpawnOrder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * All that a rank needs to find its job.
 *
 * @param launched whether something other than rank 0 hosts the coordinator
 * @param slurmStep the step's variables, if the coordinator is to be looked for with its task 0
 */
public record JoinSettings(
        int rank,
        int size,
        String host,
        Endpoint coordinator,
        @Nullable Variables slurmStep,
        boolean launched,
        Security security,
        long timeoutMs,
        @Nullable String network,
        PortRange ports,
        boolean survives,
        int linkAllUpTo,
        boolean onlyTcp,
        boolean launcherHasOtherHosts,
        @Nullable String parent) {
    /** Repeats the coordinator's address, so that a rank which joins some other job from code is not misled. */
    public static final String LAUNCHER = "TANDEM_LAUNCHER";

    public static final String SURVIVE = "TANDEM_SURVIVE";
    public static final String LINK_ALL_UP_TO = "TANDEM_LINK_ALL_UP_TO";
    private static final int DEFAULT_LINK_ALL_UP_TO = 256;
    private static final String PORTS = "TANDEM_PORT_RANGE";
    private static final String TIMEOUT = "TANDEM_JOIN_TIMEOUT";
    private static final long DEFAULT_TIMEOUT_MS = 60_000;

    public static JoinSettings from(Variables variables, Place place) {
        return from(variables, place, Endpoint.from(variables, PortRange.parse(variables.get(PORTS))));
    }

    public static JoinSettings from(Variables variables, Place place, Endpoint coordinator) {
        return new JoinSettings(
                place.rank(),
                place.size(),
                Host.name(variables),
                coordinator,
                place.rank() > 0 && Endpoint.isLeftToSlurm(variables, place.rank()) ? variables : null,
                isLaunched(variables),
                new Security(Secret.from(variables), variables.isOn(Security.TRUSTED)),
                timeoutMs(variables),
                variables.get("TANDEM_INTERFACE"),
                PortRange.parse(variables.get(PORTS)),
                variables.isOn(SURVIVE),
                variables.has(LINK_ALL_UP_TO)
                        ? variables.number(LINK_ALL_UP_TO, "a number of ranks", 0, Place.MAX_RANKS)
                        : DEFAULT_LINK_ALL_UP_TO,
                "tcp".equalsIgnoreCase(variables.get("TANDEM_TRANSPORT"))
                        || "ucx".equalsIgnoreCase(variables.get("TANDEM_TRANSPORT")),
                variables.isOn(SpawnOrder.OTHER_HOSTS),
                isLaunched(variables) ? variables.get(SpawnOrder.PARENT) : null);
    }

    /** A job that survives links all its ranks, since the end of a link is how each notices a death. */
    public boolean linksAllOf(int ranks) {
        return survives || ranks <= linkAllUpTo;
    }

    ServerSocketChannel listenForOtherJobs(boolean onOtherHosts) throws IOException {
        InetAddress local = onOtherHosts ? null : InetAddress.getLoopbackAddress();
        return Sockets.listen(network != null ? Interfaces.addressOn(network) : local, ports);
    }

    public static boolean isLaunched(Variables variables) {
        String launcher = variables.get(LAUNCHER);
        return launcher != null && launcher.equals(variables.get(Endpoint.VARIABLE));
    }

    public boolean hostsCoordinator() {
        return rank == 0 && !launched;
    }

    /** Rank 0 never looks up its own host's name. */
    public InetSocketAddress coordinatorAddress() throws UnknownHostException {
        return hostsCoordinator() && coordinator.loopback() == null
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), coordinator.port())
                : coordinator.resolve();
    }

    public boolean isSameRank(JoinSettings other) {
        return rank == other.rank
                && coordinator.port() == other.coordinator.port()
                && coordinator.host().equals(other.coordinator.host());
    }

    public String who() {
        return Ranks.name(rank, host);
    }

    public String timeoutInWords() {
        return (timeoutMs % 1000 == 0 ? Long.toString(timeoutMs / 1000) : Double.toString(timeoutMs / 1000.0)) + " s";
    }

    private static long timeoutMs(Variables variables) {
        String text = variables.get(TIMEOUT);
        if (text == null) {
            return DEFAULT_TIMEOUT_MS;
        }
        double seconds;
        try {
            // Java would read "1d" as a double, and a user means a day.
            seconds = Character.isDigit(text.charAt(text.length() - 1)) ? Double.parseDouble(text) : 0;
        } catch (NumberFormatException e) {
            seconds = 0;
        }
        if (seconds <= 0) {
            throw Variables.malformed(TIMEOUT, text, "a positive number of seconds, such as 90 or 2.5");
        }
        return Math.max(1, Math.round(seconds * 1000));
    }
}
