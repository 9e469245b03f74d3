package io.tandem.transport.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.host.SharedMemory;
import io.tandem.transport.internal.ring.InProcessNetwork;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Joins two ranks by each kind of link. */
enum Wiring {
    IN_PROCESS,
    SHM,
    TCP;

    List<Network> connect() throws Exception {
        if (this == IN_PROCESS) {
            return InProcessNetwork.connect(2);
        }
        try (ServerSocketChannel listener =
                        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                ExecutorService second = Executors.newSingleThreadExecutor()) {
            SocketChannel dialled = SocketChannel.open(listener.getLocalAddress());
            SocketChannel accepted = listener.accept();
            String jobId = "test-" + ProcessHandle.current().pid();
            Future<Network> other = second.submit(() -> join(jobId, 1, dialled));
            return List.of(join(jobId, 0, accepted), other.get());
        }
    }

    private Network join(String jobId, int rank, SocketChannel socket) throws IOException {
        SharedMemory memory = new SharedMemory(jobId, rank, List.of(0, 1));
        memory.negotiate(this == SHM, 0, _ -> socket);
        Network network = new HostNetwork(rank, 2, _ -> socket, memory);
        assertThat(network.link(1 - rank).peerMemory() != null)
                .as("the ranks share memory")
                .isEqualTo(this == SHM);
        return network;
    }
}
