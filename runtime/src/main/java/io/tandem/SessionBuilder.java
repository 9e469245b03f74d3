package io.tandem;

import io.tandem.internal.job.FreePort;
import io.tandem.internal.progress.OwnThreadPolicy;
import io.tandem.internal.session.LocalRun;
import io.tandem.internal.session.Sessions;
import io.tandem.internal.session.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Settings for a session. Each stands in for a {@code TANDEM_*} variable, which applies where it is not given. */
public final class SessionBuilder {
    private final Map<String, String> variables;
    private @Nullable Transport transport;
    private @Nullable ProgressPolicy progress;
    private @Nullable FreePort freePort;
    private boolean namesItsJob;

    SessionBuilder(Map<String, String> environment) {
        variables = new HashMap<>(environment);
    }

    /** Sets this rank's number. */
    public SessionBuilder rank(int rank) {
        return set("TANDEM_RANK", rank);
    }

    /** Sets the number of ranks in the job. */
    public SessionBuilder size(int size) {
        namesItsJob = true;
        return set("TANDEM_SIZE", size);
    }

    /** Sets the {@code host:port} at which rank 0 introduces the ranks to each other. */
    public SessionBuilder coordinator(String hostAndPort) {
        namesItsJob = true;
        freePort = null;
        return set("TANDEM_COORDINATOR", hostAndPort);
    }

    /**
     * Makes this rank 0, and has it introduce the ranks at any free port, or at one of the {@link #portRange}. {@link #open}
     * calls {@code announce} with the {@code host:port} that the other ranks must give to {@link #coordinator}, and then
     * waits for them. If {@code announce} throws, so does {@code open}.
     *
     * @param host a name or address at which the other ranks reach this host, without a port
     */
    public SessionBuilder coordinateOnFreePort(String host, Consumer<String> announce) {
        FreePort chosen = new FreePort(host, announce);
        coordinator(chosen.endpoint(0));
        freePort = chosen;
        return rank(0);
    }

    /** Sets the secret that all ranks of the job must know. */
    public SessionBuilder secret(String secret) {
        variables.remove("TANDEM_SECRET_FILE");
        return set("TANDEM_SECRET", secret);
    }

    /** Sets how long {@link #open} waits for the other ranks. The default is 60 seconds. */
    public SessionBuilder joinTimeout(Duration timeout) {
        return set("TANDEM_JOIN_TIMEOUT", timeout.toMillis() / 1000.0);
    }

    /** Sets the network to use, as an interface's name or an address range such as {@code 10.0.0.0/24}. */
    public SessionBuilder networkInterface(String nameOrRange) {
        return set("TANDEM_INTERFACE", nameOrRange);
    }

    /** Keeps this rank's listener within a range of ports. */
    public SessionBuilder portRange(int first, int last) {
        return set("TANDEM_PORT_RANGE", first + "-" + last);
    }

    /** Says whether traffic between hosts may go unencrypted, which is faster. All ranks must agree. The default is false. */
    public SessionBuilder trustedNetwork(boolean trusted) {
        return set("TANDEM_TRUSTED_NETWORK", trusted);
    }

    /** Says whether the job goes on when a rank dies. All ranks must agree. The default is false. */
    public SessionBuilder survive(boolean survive) {
        return set("TANDEM_SURVIVE", survive);
    }

    /** Sets how many bytes {@link Session#pool()} may lend. */
    public SessionBuilder poolLimit(long bytes) {
        return set("TANDEM_POOL_LIMIT", bytes);
    }

    /** Forces collective algorithms, as in {@code "allreduce=ring,broadcast=binomial"}. All ranks must agree. */
    public SessionBuilder algorithms(String choices) {
        return set("TANDEM_ALGORITHMS", choices);
    }

    /** Prints the {@link Session#hangReport} on standard error when a call has waited for this long. The call waits on. */
    public SessionBuilder hangReportAfter(Duration wait) {
        return set("TANDEM_HANG_REPORT", BigDecimal.valueOf(wait.toMillis(), 3).toPlainString());
    }

    /** Chooses the links. */
    public SessionBuilder transport(Transport transport) {
        this.transport = transport;
        return this;
    }

    /** Chooses who moves the data. */
    public SessionBuilder progress(ProgressPolicy policy) {
        this.progress = policy;
        return this;
    }

    /**
     * Joins the job, and returns when this rank is connected to the others. Inside {@link #runLocal}, the job is the local
     * one, unless {@link #size} or {@link #coordinator} names another.
     *
     * @throws IllegalArgumentException if a setting is malformed
     * @throws TandemException if the job does not form
     */
    public Session open() {
        try {
            Settings settings = Settings.of(variables, transport, progress);
            Session local = namesItsJob ? null : LocalRun.openIfInside(settings);
            return local != null ? local : Sessions.join(settings, freePort);
        } catch (RuntimeException e) {
            OwnThreadPolicy.releaseWaiter(progress, e);
            throw e;
        }
    }

    /**
     * Runs a job whose ranks are threads of this JVM, and returns when all have finished. They are joined by in-process
     * links, unless {@link #transport} has chosen real ones. If a rank throws, the others' requests fail and the first
     * exception is rethrown here, with a suppressed one that names the rank; a checked one is wrapped in a {@link
     * TandemException}. If the ranks are deadlocked or this thread is interrupted, the job ends and the exception holds the
     * {@link Session#hangReport}.
     */
    public void runLocal(int ranks, RankBody body) {
        run(ranks, null, body);
    }

    /**
     * As {@link #runLocal(int, RankBody)}, but what ends a job that hangs is the timeout, even if it is deadlocked.
     *
     * @throws TandemException with reason {@code TIMED_OUT} and the {@link Session#hangReport}
     */
    public void runLocal(int ranks, Duration timeout, RankBody body) {
        if (!timeout.isPositive()) {
            throw new IllegalArgumentException("runLocal needs a positive timeout, not " + timeout);
        }
        run(ranks, timeout, body);
    }

    private void run(int ranks, @Nullable Duration timeout, RankBody body) {
        try {
            Settings settings = Settings.of(variables, transport == null ? Transport.AUTO : transport, progress);
            LocalRun.run(ranks, settings, timeout, body);
        } catch (RuntimeException e) {
            OwnThreadPolicy.releaseWaiter(progress, e);
            throw e;
        }
    }

    private SessionBuilder set(String variable, Object value) {
        variables.put(variable, value.toString());
        return this;
    }
}
