package io.tandem.session;

import io.tandem.RankBody;
import io.tandem.Session;
import io.tandem.SessionBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Ranks that join from code, each with a builder of its own, at a port on loopback. */
public record Service(int port) {
    /** Picks a port below those that the kernel lends to other sockets meanwhile. */
    public static Service onFreePort() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(20_000, 30_000);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return new Service(probe.getLocalPort());
            } catch (IOException _) {
                // Taken, so try another.
            }
        }
    }

    public SessionBuilder member(SessionBuilder builder, int rank, int size) {
        return builder.rank(rank)
                .size(size)
                .coordinator("127.0.0.1:" + port)
                .secret("known only to this test")
                .joinTimeout(Threads.PATIENCE);
    }

    /** Runs a rank for each builder, on a thread of its own. Unlike in runLocal, one that throws only closes. */
    public void run(List<SessionBuilder> builders, RankBody body) throws Exception {
        Threads.inParallel(Thread.ofPlatform().daemon(), builders.size(), rank -> {
            try (Session session =
                    member(builders.get(rank), rank, builders.size()).open()) {
                body.run(session);
            }
        });
    }
}
