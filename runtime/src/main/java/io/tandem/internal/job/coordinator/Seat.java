package io.tandem.internal.job.coordinator;

import io.tandem.internal.job.wire.Contact;
import io.tandem.internal.news.JobFailure;
import io.tandem.internal.news.Ranks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the coordinator knows of one rank. */
public final class Seat {
    /** A wish to open a session. */
    record Application(Caller caller, String hostIdentity, Contact contact, int terms) {}

    /** The end of the rank's process, as the launcher saw it. */
    public record Exit(int code, String how) {
        boolean isBySignal() {
            return code > 128 && code < 160;
        }
    }

    final int rank;
    final List<Caller> callers = new ArrayList<>(1);
    String host = "an unknown host";

    @Nullable
    Application application;

    @Nullable
    Exit exit;

    boolean abandonedSession;

    /** In a job that survives: whether the other ranks have been told of its death, and whether the launcher has. */
    boolean dead;

    boolean mourned;

    public Seat(int rank) {
        this.rank = rank;
    }

    boolean isTakenByOtherThan(Caller caller) {
        for (Caller other : callers) {
            if (!other.equals(caller) && other.isInSession()) {
                return true;
            }
        }
        return false;
    }

    boolean hasSession() {
        return abandonedSession || callers.stream().anyMatch(Caller::isInSession);
    }

    String name() {
        return Ranks.name(rank, host);
    }

    JobFailure failure(String what, int exitCode) {
        return new JobFailure(rank, name() + " " + what, exitCode);
    }
}
