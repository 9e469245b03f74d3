package io.tandem.internal.session;

import io.tandem.Session;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Transport;
import io.tandem.internal.job.FreePort;
import io.tandem.internal.job.Job;
import io.tandem.internal.job.Membership;
import io.tandem.internal.pool.RegisteredPool;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.host.HostNetwork;
import io.tandem.transport.internal.host.RankFile;
import io.tandem.transport.internal.host.SharedMemory;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens sessions: joins the job, and turns its sockets into links. */
public final class Sessions {
    private Sessions() {}

    /** With a free port, this is rank 0. */
    public static Session join(Settings settings, @Nullable FreePort port) {
        return open(Job.join(settings.variables(), port), settings, true);
    }

    /** Opens a session over the job's sockets. Ranks that share a JVM gain nothing from a {@link Greeting}. */
    static RankSession open(Membership job, Settings settings, boolean greets) {
        List<Integer> ranksOnHost = ranksOnHost(job);
        boolean oneHost = ranksOnHost.size() == job.size();
        Map<Integer, SocketStream> sockets = job.sockets();
        ranksOnHost.removeIf(rank -> rank != job.rank() && !sockets.containsKey(rank));
        SharedMemory shared = new SharedMemory(job.jobId(), job.rank(), ranksOnHost);
        Rdma rdma = new Rdma(job, settings, oneHost);
        Fabric fabric = null;
        Network network = null;
        try {
            if (settings.transport() == Transport.SHM && !oneHost) {
                throw new IOException("the transport shm needs all ranks on one host; use auto");
            }
            fabric = rdma.open();
            long poolBytes = RegisteredPool.fileBytes(settings.poolLimit());
            shared.negotiate(
                    settings.transport() == Transport.AUTO || settings.transport() == Transport.SHM,
                    poolBytes,
                    peer -> Objects.requireNonNull(sockets.get(peer)));
            network = new HostNetwork(job.rank(), sockets, shared, fabric, rdma);
            if (fabric != null) {
                rdma.awaitLinks(fabric);
            }
        } catch (IOException e) {
            TandemException failure = giveUp(job, e);
            if (fabric != null) {
                fabric.close();
            }
            if (network != null) {
                network.close();
            } else {
                shared.close();
            }
            throw failure;
        }
        RankFile file = shared.own();
        long poolOffset = RankFile.poolOffset(ranksOnHost.size());
        RegisteredPool pool = new RegisteredPool(
                settings.poolLimit(),
                file == null ? null : file.file(),
                poolOffset,
                fabric == null ? Registrar.NONE : fabric.registrar());
        return RankSession.open(job, settings, network, pool, greets && !sockets.isEmpty());
    }

    /** Opens a session over links that share no memory. */
    static RankSession open(Membership job, Settings settings, Network network) {
        return RankSession.open(job, settings, network, new RegisteredPool(settings.poolLimit(), null, 0), false);
    }

    static List<Integer> ranksOnHost(Membership job) {
        List<Integer> ranks = new ArrayList<>();
        for (int rank = 0; rank < job.size(); rank++) {
            if (job.hostNumber(rank) == job.hostNumber(job.rank())) {
                ranks.add(rank);
            }
        }
        return ranks;
    }

    private static TandemException giveUp(Membership job, IOException cause) {
        String text = "could not set up its links: " + cause.getMessage();
        TandemException failure = new TandemException(Reason.JOIN_FAILED, "rank " + job.rank() + " " + text, cause);
        job.reportFailure(text);
        for (SocketStream socket : job.sockets().values()) {
            try {
                socket.close();
            } catch (IOException e) {
                failure.addSuppressed(e);
            }
        }
        job.leave();
        return failure;
    }
}
