package io.tandem.launcher.internal.placement;

import io.tandem.launcher.internal.platform.Platform;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.Map;

/** Recognises the launcher's own host in a list, without asking a name server that may be slow or absent. */
public record ThisHost(List<String> names) {
    public static ThisHost find(Map<String, String> environment) {
        String name = Platform.create().hostName().orElse(environment.getOrDefault("HOSTNAME", "localhost"));
        return new ThisHost(List.of(name, environment.getOrDefault("SLURMD_NODENAME", name)));
    }

    /** Returns what messages call a host: what the user wrote, unless that means something else on each host. */
    public String nameOf(HostEntry host) {
        return host.destination().equalsIgnoreCase("localhost") ? names.getFirst() : host.name();
    }

    public boolean is(HostEntry host) {
        String name = host.name();
        boolean sameUser = host.destination().equals(name)
                || host.destination().equals(System.getProperty("user.name") + "@" + name);
        return sameUser && (name.equalsIgnoreCase("localhost") || isOwnName(name) || isOwnAddress(name));
    }

    private boolean isOwnName(String name) {
        return names.stream()
                .anyMatch(own -> own.equalsIgnoreCase(name) || own.split("\\.", 2)[0].equalsIgnoreCase(name));
    }

    private static boolean isOwnAddress(String name) {
        try {
            return NetworkInterface.getByInetAddress(InetAddress.ofLiteral(name)) != null;
        } catch (IllegalArgumentException | SocketException e) {
            return false;
        }
    }
}
