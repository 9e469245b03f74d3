package io.tandem.internal.job;

import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.environment.Endpoint;
import java.util.Objects;
import java.util.function.Consumer;

/** Rank 0's wish to serve the coordinator at any free port, and who is to be told which. */
public record FreePort(String host, Consumer<String> announce) {
    public FreePort {
        Objects.requireNonNull(announce);
        host = host.strip().replaceFirst("^\\[(.*)]$", "$1");
        if (!host.matches("[^\\s:/]+") && Endpoint.literal(host) == null) {
            throw new IllegalArgumentException(
                    "coordinateOnFreePort needs a host's name or address without a port, not '" + host + "'");
        }
    }

    public String endpoint(int port) {
        return new Endpoint(host, port).toString();
    }

    void announce(int port) {
        announce.accept(endpoint(port));
    }

    /** Frees the port again if the program cannot pass it on. */
    void announce(Coordinator listening) {
        try {
            announce(listening.port());
        } catch (Throwable thrown) {
            listening.close();
            throw thrown;
        }
    }
}
