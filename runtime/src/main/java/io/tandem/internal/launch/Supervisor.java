package io.tandem.internal.launch;

import io.tandem.internal.dialect.MpjArguments;
import io.tandem.internal.insight.HangReport;
import io.tandem.internal.job.Job;
import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Interfaces;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.environment.Slurm;
import io.tandem.internal.job.environment.Starter;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.news.JobListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The launcher's hold on one job, and the rules that it must share with the ranks. Safe from any thread. A malformed
 * setting is an {@link IllegalArgumentException}. An agent on another host lacks this class, and may use only its constants.
 */
public final class Supervisor implements AutoCloseable {
    /** The variable that gives shutdown hooks their time. */
    public static final String GRACE = Grace.VARIABLE;

    /** The variable that gives a rank the id of the process that has started it. */
    public static final String STARTER = Starter.VARIABLE;

    /** The system property that gives a rank its dialect. */
    public static final String DIALECT = MpjArguments.PROPERTY;

    private final int size;
    private final Coordinator coordinator;

    /** What the coordinators of one command protect their connections with. */
    public static final class Keys {
        private final Security security;

        /** @param variables those of the ranks, which may do without encryption */
        public Keys(String secret, Map<String, String> variables) {
            security = new Security(Secret.of(secret), new Variables(variables).isOn(Security.TRUSTED));
        }

        /** Sets up TLS, unless the network is trusted. The first rank to connect would wait for that. */
        public void prepare() throws IOException {
            if (!security.trustsNetwork) {
                var _ = security.tls();
            }
        }
    }

    /**
     * Starts the job's coordinator.
     *
     * @param variables those of the ranks, which may choose the ports
     * @param oneHost whether it and the ranks listen on loopback alone
     * @throws java.io.UncheckedIOException if no port is free
     */
    public Supervisor(int size, Keys keys, Map<String, String> variables, boolean oneHost, JobListener listener) {
        PortRange ports = PortRange.parse(new Variables(variables).get("TANDEM_PORT_RANGE"));
        this.size = size;
        coordinator = Coordinator.start(size, keys.security, Registry.Hosting.LAUNCHER, oneHost, ports, listener);
    }

    public int port() {
        return coordinator.port();
    }

    public String jobId() {
        return coordinator.jobId();
    }

    /** See {@link Coordinator#variablesFor}. */
    public Map<String, String> variablesFor(int rank, String address) {
        return coordinator.variablesFor(rank, address);
    }

    /** See {@link Coordinator#rankExited}. */
    public void rankExited(int rank, String host, int exitCode, String how) {
        coordinator.rankExited(rank, host, exitCode, how);
    }

    /** See {@link Coordinator#rankLost}. */
    public void rankLost(int rank, String how, int exitCode) {
        coordinator.rankLost(rank, how, exitCode);
    }

    /** See {@link Coordinator#fail}. */
    public void fail(String message, int exitCode) {
        coordinator.fail(message, exitCode);
    }

    /** Asks the ranks what they are doing, and blocks for their answers. */
    public String hangReport() {
        return HangReport.of(coordinator::ask, size).text();
    }

    @Override
    public void close() {
        coordinator.close();
    }

    /** See {@link Job#secretFor}. */
    public static String secretFor(Map<String, String> variables) {
        return Job.secretFor(variables);
    }

    public static Duration graceOf(Map<String, String> variables) {
        return Grace.of(variables);
    }

    /**
     * Returns the addresses at which remote hosts may look for the launcher. One that has no ranks of its own need not be
     * on the chosen network, as login nodes often are not.
     */
    public static List<InetAddress> addresses(
            Map<String, String> variables, boolean hasRemoteRanks, boolean hasLocalRanks) throws SocketException {
        String network = new Variables(variables).get(Interfaces.VARIABLE);
        try {
            if (network != null) {
                return List.of(Interfaces.addressOn(network));
            }
        } catch (IllegalArgumentException e) {
            if (hasLocalRanks) {
                throw new IllegalArgumentException("--interface: " + e.getMessage(), e);
            }
        }
        return hasRemoteRanks ? Interfaces.allAddresses() : List.of();
    }

    /** See {@link Slurm#hosts}. */
    public static List<String> slurmHosts(String list) {
        return Slurm.hosts(list);
    }

    /** See {@link Slurm#hasStep}. */
    public static boolean hasSlurmStep(Map<String, String> environment) {
        return Slurm.hasStep(new Variables(environment));
    }

    /** Opens an encrypted connection, which no job on one host does, so that a start-up cache holds its classes. */
    public static void shakeHandsUnderTls() throws IOException {
        Security security = new Security(Secret.of("rehearsal"), false);
        try (ServerSocketChannel listener =
                        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                SocketChannel near = SocketChannel.open(listener.getLocalAddress());
                SocketChannel far = listener.accept()) {
            near.configureBlocking(false);
            far.configureBlocking(false);
            Handshake acceptor = Handshake.accept(far, security, true, Handshake.COORDINATOR);
            Handshake dialler = Handshake.dial(near, security, true, Handshake.COORDINATOR, new Identity(0, 0));
            boolean accepted = false;
            while (!dialler.advance()) {
                accepted = accepted || acceptor.advance();
            }
        }
    }
}
