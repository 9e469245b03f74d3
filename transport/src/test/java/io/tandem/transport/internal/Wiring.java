package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.host.SharedMemory;
import io.tandem.transport.internal.ring.InProcessNetwork;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.Streams;
import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Joins two ranks by each kind of link. */
enum Wiring {
    IN_PROCESS,
    SHM,
    TCP,
    TLS,
    FABRIC;

    /** A fabric's module runs these tests for its own links alone. */
    static List<Wiring> present() {
        return Fabric.provider() != null ? List.of(FABRIC) : List.of(IN_PROCESS, SHM, TCP, TLS);
    }

    /** Skips the test if the fabric's library is not installed. */
    static Fabric openFabric() {
        return openFabric(false);
    }

    static Fabric openFabric(boolean survives) {
        try {
            return Fabric.provider().open(false, survives, _ -> true);
        } catch (IOException e) {
            if (e.getMessage().contains("was not found") || e.getMessage().contains("Linux")) {
                return abort(e.getMessage());
            }
            throw new UncheckedIOException(e);
        }
    }

    List<Network> connect() throws Exception {
        if (this == IN_PROCESS) {
            return InProcessNetwork.connect(2);
        }
        Fabric first = this == FABRIC ? openFabric() : null;
        return connect(first, this == FABRIC ? openFabric() : null);
    }

    List<Network> connect(Fabric ofRank0, Fabric ofRank1) throws Exception {
        List<? extends SocketStream> ends = this == TLS ? Streams.encrypted(new Tls()) : Streams.plain();
        for (SocketStream end : ends) {
            end.socket().configureBlocking(true);
        }
        try (ExecutorService second = Executors.newSingleThreadExecutor()) {
            String jobId = "test-" + ProcessHandle.current().pid();
            Future<Network> other = second.submit(() -> join(jobId, 1, ends.get(0), ofRank1));
            return List.of(join(jobId, 0, ends.get(1), ofRank0), other.get());
        }
    }

    private Network join(String jobId, int rank, SocketStream socket, Fabric fabric) throws IOException {
        SharedMemory memory = new SharedMemory(jobId, rank, List.of(0, 1));
        memory.negotiate(this == SHM, 0, _ -> socket);
        Network network = new HostNetwork(rank, Map.of(1 - rank, socket), memory, fabric, _ -> true);
        if (this == FABRIC) {
            assertThat(fabric.awaitLinks(TimeUnit.SECONDS.toNanos(30))).isEmpty();
        }
        assertThat(network.link(1 - rank).peerMemory() != null)
                .as("the ranks share memory")
                .isEqualTo(this == SHM || this == FABRIC);
        return network;
    }
}
