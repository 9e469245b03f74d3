package io.tandem.internal.job;

import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.job.coordinator.Coordinator;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.Endpoint;
import io.tandem.internal.job.environment.Grace;
import io.tandem.internal.job.environment.Interfaces;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.PortRange;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.proof.Secret;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.internal.news.JobListener;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joining a job. A rank reaches the {@link Coordinator} over its {@link Lifeline}, is sent the {@link Roster} once all
 * ranks have done so, and connects to them in the {@link Mesh}. Every connection opens with a {@link Handshake}.
 */
public final class Job {
    /** A thread that the launcher's ranks have for life, and a JVM that has only inherited their variables lacks. */
    public static final String RANK_THREAD = "tandem-rank";

    private Job() {}

    /**
     * Joins the job that the variables describe, or one of a single rank if they describe none or are another JVM's.
     *
     * @throws IllegalArgumentException if a variable is malformed or missing
     * @throws TandemException if the job does not form
     */
    public static Membership join(Map<String, String> environment) {
        return join(environment, null);
    }

    /** As {@link #join(Map)}. With {@code free}, this is rank 0 and the coordinator's port is yet to be found. */
    public static Membership join(Map<String, String> environment, @Nullable FreePort free) {
        Variables variables = new Variables(environment);
        Place place = Place.from(variables);
        if (free != null && place.rank() != 0) {
            throw new IllegalArgumentException("only rank 0 can coordinate on a free port, not rank " + place.rank());
        }
        if ((place.size() == 1 && !JoinSettings.isLaunched(variables)) || Offspring.isThisJvm(variables)) {
            if (free != null) {
                free.announce(0); // Nobody will call, but the program may wait to hear.
            }
            return new Solo(variables);
        }
        Grace.of(environment); // A malformed value must not wait for the signal to be found.
        JoinSettings settings = free == null
                ? JoinSettings.from(variables, place)
                : JoinSettings.from(variables, place, new Endpoint(free.host(), 0));
        Coordinator hosted = null;
        try {
            InetAddress chosen = settings.network() == null ? null : Interfaces.addressOn(settings.network());
            hosted = settings.hostsCoordinator() ? hostCoordinator(settings) : null;
            if (free != null && hosted != null) {
                settings = JoinSettings.from(variables, place, new Endpoint(free.host(), hosted.port()));
                free.announce(hosted);
            }
            Deadline deadline = Deadline.inMs(settings.timeoutMs());
            Lifeline tied = settings.launched() ? Lifeline.tiedFor(settings) : null;
            Member member =
                    new Member(settings, tied != null ? tied : Lifeline.connect(settings, deadline, null), hosted);
            member.join(chosen, deadline);
            return member;
        } catch (IOException | JoinException e) {
            if (hosted != null) {
                hosted.close();
            }
            throw joinFailure(settings, e);
        }
    }

    /** Connects a rank's JVM to its launcher, with a lifeline that all its sessions will share. */
    public static Lifeline tie(Map<String, String> environment, Consumer<String> onJobEnd) {
        Variables variables = new Variables(environment);
        JoinSettings settings = JoinSettings.from(variables, Place.from(variables));
        try {
            return Lifeline.connect(settings, Deadline.inMs(settings.timeoutMs()), onJobEnd);
        } catch (IOException | JoinException e) {
            if (e instanceof JoinException.JobHasFailed) {
                onJobEnd.accept(String.valueOf(e.getMessage()));
            }
            throw joinFailure(settings, e);
        }
    }

    /**
     * Returns the secret for a new job: the one that the variables give, which lets it meet other jobs, or else a fresh one.
     *
     * @throws IllegalArgumentException if its file cannot be read
     */
    public static String secretFor(Map<String, String> environment) {
        Variables variables = new Variables(environment);
        return Secret.isGiven(variables)
                ? Secret.from(variables).text()
                : HexFormat.of().formatHex(Security.randomBytes(32));
    }

    /** Returns whether the variables ask for a job that goes on when a rank dies. */
    public static boolean survives(Map<String, String> environment) {
        return new Variables(environment).isOn(JoinSettings.SURVIVE);
    }

    private static TandemException joinFailure(JoinSettings settings, Exception cause) {
        if (Thread.currentThread().isInterrupted()) {
            return new TandemException(Reason.INTERRUPTED, settings.who() + " was interrupted while it joined its job");
        }
        return cause instanceof JoinException
                ? new TandemException(Reason.JOIN_FAILED, String.valueOf(cause.getMessage()))
                : new TandemException(Reason.JOIN_FAILED, settings.who() + " could not join: " + cause, cause);
    }

    private static Coordinator hostCoordinator(JoinSettings settings) throws JoinException {
        Endpoint endpoint = settings.coordinator();
        PortRange port = endpoint.port() == 0 ? settings.ports() : new PortRange(endpoint.port(), endpoint.port());
        try {
            return new Coordinator(
                    settings.size(),
                    settings.security(),
                    Registry.Hosting.RANK_ZERO,
                    endpoint.loopback(),
                    port,
                    new JobListener() {});
        } catch (IOException e) {
            throw new JoinException(settings.who() + " cannot serve " + endpoint + ": " + Sockets.reason(e)
                    + "; end the job that uses it, or give all ranks another port in TANDEM_COORDINATOR");
        }
    }
}
