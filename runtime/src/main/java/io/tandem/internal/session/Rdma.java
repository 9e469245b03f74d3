package io.tandem.internal.session;

import io.tandem.Transport;
import io.tandem.internal.job.Membership;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.proof.Security;
import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.host.RdmaCards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Whether a rank uses UCX, and with which peers. What is missing fails a job that has asked for it, and is otherwise a hint. */
final class Rdma implements IntPredicate {
    private static final String TRUST = "--trusted-network (" + Security.TRUSTED + "=true)";

    /** Under "auto" a link that is slow to move over does so later, and is TCP until then. */
    private static final long AUTO_WAIT_NS = TimeUnit.SECONDS.toNanos(10);

    private static final long DEMANDED_WAIT_NS = TimeUnit.SECONDS.toNanos(60);

    private final Membership job;
    private final Settings settings;
    private final boolean oneHost;
    private final boolean demanded;
    private final boolean trustsNetwork;

    Rdma(Membership job, Settings settings, boolean oneHost) {
        this.job = job;
        this.settings = settings;
        this.oneHost = oneHost;
        this.demanded = settings.transport() == Transport.UCX;
        this.trustsNetwork = new Variables(settings.variables()).isOn(Security.TRUSTED);
    }

    /** Returns this rank's fabric, if it is to have one. */
    @Nullable
    Fabric open() throws IOException {
        if (demanded) {
            try {
                return load();
            } catch (IOException e) {
                throw new IOException("the transport ucx cannot be used: " + e.getMessage(), e);
            }
        }
        if (oneHost || settings.transport() != Transport.AUTO || !RdmaCards.hasActivePort(Path.of("/"))) {
            return null;
        }
        try {
            return load();
        } catch (IOException e) {
            hint(job.hostName(job.rank()) + " has an RDMA card, but this job uses TCP: " + e.getMessage());
            return null;
        }
    }

    /** Returns whether the fabric is offered to a peer, which may be of another job. */
    @Override
    public boolean test(int peer) {
        return sharesHost(peer) ? demanded : trustsNetwork;
    }

    void awaitLinks(Fabric fabric) throws IOException {
        SortedMap<Integer, String> onTcp = fabric.awaitLinks(demanded ? DEMANDED_WAIT_NS : AUTO_WAIT_NS);
        for (Map.Entry<Integer, String> peer : onTcp.entrySet()) {
            // One that has made no offer may have failed, and the job will say why.
            if (demanded && !peer.getValue().isEmpty()) {
                throw new IOException("UCX cannot reach " + nameOf(peer.getKey()) + ": " + peer.getValue()
                        + "; check UCX_TLS and UCX_NET_DEVICES, or use --transport tcp");
            }
        }
        if (!demanded && !onTcp.isEmpty()) {
            String reason = onTcp.firstEntry().getValue();
            hint("the link to " + nameOf(onTcp.firstKey()) + " uses TCP and not RDMA: "
                    + (reason.isEmpty() ? "its host needs an active card and UCX" : reason));
        }
    }

    private Fabric load() throws IOException {
        if (!oneHost && !trustsNetwork) {
            throw new IOException("RDMA is not encrypted, so between hosts it needs " + TRUST);
        }
        if (!demanded && !Fabric.class.getModule().isNativeAccessEnabled()) {
            throw new IOException("RDMA needs the JVM option --enable-native-access=ALL-UNNAMED,"
                    + " or on the module path --enable-native-access=io.tandem.transport,io.tandem.ucx");
        }
        Fabric.Provider provider = Fabric.provider();
        if (provider == null) {
            throw new IOException("the module io.tandem:tandem-ucx is not on the class path");
        }
        return provider.open(trustsNetwork, job.survives(), this::sharesHost);
    }

    private boolean sharesHost(int peer) {
        return job.hostNumber(peer) == job.hostNumber(job.rank());
    }

    private String nameOf(int peer) {
        return "rank " + peer + " on " + job.hostName(peer);
    }

    private void hint(String text) {
        if (job.rank() == 0) {
            System.err.println("tandem: " + text + ". With --transport tcp this is not said.");
        }
    }
}
