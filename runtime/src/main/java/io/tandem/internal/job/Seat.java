package io.tandem.internal.job;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the coordinator knows of one rank. */
final class Seat {
    /** A wish to open a session. */
    record Application(Caller caller, String hostIdentity, Contact contact, boolean trustsNetwork) {}

    /** The end of the rank's process, as the launcher saw it. */
    record Exit(int code, String how) {}

    final int rank;
    final List<Caller> callers = new ArrayList<>(1);
    String host = "an unknown host";

    @Nullable
    Application application;

    @Nullable
    Exit exit;

    boolean abandonedSession;

    Seat(int rank) {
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

    String name() {
        return Ranks.name(rank, host);
    }

    Failure failure(String what, int exitCode) {
        return new Failure(rank, name() + " " + what, exitCode);
    }
}
