package io.tandem.internal.job;

import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.news.JobListener;
import java.net.InetAddress;
import java.util.Map;

/** A coordinator on a free loopback port, for a job whose ranks are threads of this JVM. */
public final class LocalJob implements AutoCloseable {
    private final Coordinator coordinator;

    private LocalJob(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    public static LocalJob start(int size, Map<String, String> variables) {
        return new LocalJob(Coordinator.start(
                size,
                new Security(Secret.of(Job.secretFor(variables)), false),
                Registry.Hosting.LOCAL,
                true,
                PortRange.ANY,
                new JobListener() {}));
    }

    /** Returns what {@link Job#join} needs. */
    public Map<String, String> variablesFor(int rank) {
        return coordinator.variablesFor(rank, InetAddress.getLoopbackAddress().getHostAddress());
    }

    /** Fails the ranks that have not left. */
    @Override
    public void close() {
        coordinator.close();
    }
}
