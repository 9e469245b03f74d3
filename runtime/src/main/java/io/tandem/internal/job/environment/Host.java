package io.tandem.internal.job.environment;

import io.tandem.transport.internal.platform.Platform;
import java.net.InetAddress;
import java.util.Objects;

/** Who this host is, found without a look-up of its name, which can take seconds and often gives 127.0.1.1. */
public final class Host {
    private Host() {}

    public static String name(Variables variables) {
        String given = variables.get("TANDEM_HOST");
        String name = given != null ? given : Platform.current().hostName();
        return name != null ? name : Objects.requireNonNullElse(variables.get("HOSTNAME"), "localhost");
    }

    /** Returns a text that is equal for ranks that can map each other's files. */
    public static String identity(InetAddress advertised) {
        return Objects.requireNonNullElse(Platform.current().sharedFolderIdentity(), advertised.getHostAddress());
    }
}
