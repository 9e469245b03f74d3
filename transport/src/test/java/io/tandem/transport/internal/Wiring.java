package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.host.SharedMemory;
import io.tandem.transport.internal.ring.InProcessNetwork;
import io.tandem.transport.internal.stream.SocketStream;
import io.tandem.transport.internal.stream.Streams;
import io.tandem.transport.internal.stream.Tls;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Joins two ranks by each kind of link. */
enum Wiring {
    IN_PROCESS,
    SHM,
    TCP,
    TLS;

    List<Network> connect() throws Exception {
        if (this == IN_PROCESS) {
            return InProcessNetwork.connect(2);
        }
        List<? extends SocketStream> ends = this == TLS ? Streams.encrypted(new Tls()) : Streams.plain();
        for (SocketStream end : ends) {
            end.socket().configureBlocking(true);
        }
        try (ExecutorService second = Executors.newSingleThreadExecutor()) {
            String jobId = "test-" + ProcessHandle.current().pid();
            Future<Network> other = second.submit(() -> join(jobId, 1, ends.get(0)));
            return List.of(join(jobId, 0, ends.get(1)), other.get());
        }
    }

    private Network join(String jobId, int rank, SocketStream socket) throws IOException {
        SharedMemory memory = new SharedMemory(jobId, rank, List.of(0, 1));
        memory.negotiate(this == SHM, 0, _ -> socket);
        Network network = new HostNetwork(rank, Map.of(1 - rank, socket), memory);
        assertThat(network.link(1 - rank).peerMemory() != null)
                .as("the ranks share memory")
                .isEqualTo(this == SHM);
        return network;
    }
}
