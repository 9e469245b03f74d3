package io.tandem.internal.job;

import io.tandem.TandemException;
import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.environment.Place;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/** Binds a rank's JVM to its launcher from before {@code main} starts, whether or not the program opens a session. */
public final class Tie implements AutoCloseable {
    /** A thread that the launcher's ranks have for life, and a JVM that has only inherited their variables lacks. */
    public static final String RANK_THREAD = "tandem-rank";

    private static final int MAX_CAUSES = 32;

    private final Lifeline lifeline;

    private Tie(Lifeline lifeline) {
        this.lifeline = lifeline;
    }

    /**
     * Connects to the coordinator that the variables name.
     *
     * @param onJobEnd is given the cause, once, when the job has failed, even before this call, or the launcher is gone
     * @throws TandemException if the launcher cannot be reached, or refuses this rank
     */
    public static Tie open(Map<String, String> environment, Consumer<String> onJobEnd) {
        Variables variables = new Variables(environment);
        JoinSettings settings = JoinSettings.from(variables, Place.from(variables));
        try {
            return new Tie(Lifeline.connect(settings, Deadline.inMs(settings.timeoutMs()), onJobEnd));
        } catch (IOException | JoinException e) {
            if (e instanceof JoinException.JobHasFailed) {
                onJobEnd.accept(String.valueOf(e.getMessage()));
            }
            throw Job.joinFailure(settings, e);
        }
    }

    /**
     * Reports what the program threw, and returns once that is sent.
     *
     * @param what follows the rank's name in the job's message, as "threw ..." does
     */
    public void fail(Throwable thrown, String what) {
        lifeline.reportFault(Kind.FAULT, what, 1, isFollowOn(thrown));
        lifeline.flush();
    }

    /** Sends a number to the launcher's {@link JobListener#told}. */
    public void tell(String topic, byte number) {
        lifeline.send(Packet.of(Kind.TELL).put(topic).put(new byte[] {number}));
        lifeline.flush();
    }

    /** Ends the lifeline thread, for which the JVM's exit would otherwise wait 300 ms. */
    @Override
    public void close() {
        lifeline.close();
    }

    /** Returns whether another rank's end would explain what was thrown. */
    public static boolean isFollowOn(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof TandemException e
                    && (e.reason() == TandemException.Reason.PEER_CLOSED
                            || e.reason() == TandemException.Reason.PEER_FAILED
                            || e.reason() == TandemException.Reason.PEER_INTERRUPTED
                            || e.reason() == TandemException.Reason.MISMATCH
                            || e.reason() == TandemException.Reason.JOB_FAILED)) {
                // A call from a finally block may have replaced the real cause.
                return Arrays.stream(e.getSuppressed()).allMatch(TandemException.class::isInstance);
            }
            cause = cause.getCause();
        }
        return false;
    }
}
