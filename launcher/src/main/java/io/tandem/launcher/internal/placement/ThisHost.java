package io.tandem.launcher.internal.placement;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.platform.Platform;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where the launcher is: which names in a list mean its own host, and which the nodes that it reaches through Slurm.
 *
 * @param holdsOwnNode whether the launcher has all that the allocation holds on its node, as a batch script does. In a step
 *     it has one task's share, and under salloc it is outside the job; so its own node needs an agent too.
 */
public record ThisHost(List<String> names, Set<String> slurmNodes, boolean holdsOwnNode) {
    private static final String SLURMS_NAME = "SLURMD_NODENAME";

    /** Kept, because a name server may not answer alike twice. */
    private static final Map<String, Boolean> LOOKED_UP = new ConcurrentHashMap<>();

    public static ThisHost find(Map<String, String> environment, boolean onlySsh) {
        String name = Platform.create().hostName().orElse(environment.getOrDefault("HOSTNAME", "localhost"));
        return new ThisHost(
                List.of(name, environment.getOrDefault(SLURMS_NAME, name)),
                onlySsh ? Set.of() : SlurmAllocation.nodesForSrun(environment),
                environment.containsKey(SLURMS_NAME) && !Supervisor.hasSlurmStep(environment));
    }

    /** Returns what messages call a host: what the user wrote, unless that means something else on each host. */
    public String nameOf(HostEntry host) {
        return host.destination().equalsIgnoreCase("localhost") ? names.getFirst() : host.name();
    }

    /** Returns whether the launcher starts this host's ranks itself. */
    public boolean is(HostEntry host) {
        String name = host.name();
        return isSameUser(host)
                && (holdsOwnNode || slurmNode(host).isEmpty())
                && (name.equalsIgnoreCase("localhost") || isOwnName(name) || isOwnAddress(name));
    }

    /** Returns Slurm's name for a host that srun can reach. */
    public Optional<String> slurmNode(HostEntry host) {
        String node = slurmNodes.contains(host.name()) ? host.name() : shortOf(host.name());
        return isSameUser(host) && slurmNodes.contains(node) ? Optional.of(node) : Optional.empty();
    }

    private static boolean isSameUser(HostEntry host) {
        return host.destination().equals(host.name())
                || host.destination().equals(System.getProperty("user.name") + "@" + host.name());
    }

    /** A name server may be slow or absent, and is asked only about this host's name with a domain that it does not know. */
    private boolean isOwnName(String name) {
        if (names.stream()
                .anyMatch(own -> own.equalsIgnoreCase(name) || shortOf(own).equalsIgnoreCase(name))) {
            return true;
        }
        return names.stream().anyMatch(own -> shortOf(own).equalsIgnoreCase(shortOf(name)))
                && LOOKED_UP.computeIfAbsent(name.toLowerCase(Locale.ROOT), ThisHost::resolvesHere);
    }

    private static boolean resolvesHere(String name) {
        try {
            for (InetAddress address : InetAddress.getAllByName(name)) {
                // No interface has 127.0.1.1, which Debian gives a host's own name.
                if (address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null) {
                    return true;
                }
            }
            return false;
        } catch (UnknownHostException | SocketException e) {
            return false;
        }
    }

    private static boolean isOwnAddress(String name) {
        try {
            return NetworkInterface.getByInetAddress(InetAddress.ofLiteral(name)) != null;
        } catch (IllegalArgumentException | SocketException e) {
            return false;
        }
    }

    private static String shortOf(String name) {
        return name.split("\\.", 2)[0];
    }
}
