package io.tandem.launcher.internal.job;

import io.tandem.internal.job.environment.Interfaces;
import io.tandem.launcher.internal.LaunchException;
import java.net.InetAddress;
import java.net.SocketException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The addresses at which remote hosts may look for the launcher. */
final class OwnAddresses {
    private OwnAddresses() {}

    /** A launcher that has no ranks of its own need not be on the chosen network, as login nodes often are not. */
    static List<InetAddress> of(@Nullable String network, boolean hasRemoteRanks, boolean hasLocalRanks) {
        try {
            if (network != null) {
                try {
                    return List.of(Interfaces.addressOn(network));
                } catch (IllegalArgumentException e) {
                    if (hasLocalRanks) {
                        throw new LaunchException("--interface: " + e.getMessage());
                    }
                }
            }
            return hasRemoteRanks ? Interfaces.allAddresses() : List.of();
        } catch (SocketException e) {
            throw new LaunchException("cannot list this host's addresses", e);
        }
    }
}
