package io.tandem.internal.job.coordinator;

import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.news.JobFailure;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Picks a job's first failure from reports that arrive in any order.
 *
 * <p>A rank that throws inside try-with-resources closes before it can say why, and its peers may complain sooner. So
 * the blame goes to the rank that stopped first, and a report waits a moment while a better one may still come.
 */
final class Blame {
    static final int GRACE_MS = 800;

    /** For a rank that has said that an exception is coming. It may have files to flush on its way out. */
    private static final int LONG_GRACE_MS = 10_000;

    /** From weakest to strongest. */
    enum Evidence {
        /** A peer's complaint, or an error that another rank's failure would explain. */
        HEARSAY,
        /** The rank is gone, and the launcher may yet say how. */
        PROVISIONAL,
        CERTAIN
    }

    private record Report(JobFailure failure, Evidence evidence) {}

    private final SequencedSet<Integer> stoppedInOrder = new LinkedHashSet<>();
    private final Map<Integer, Report> reports = new HashMap<>();
    private final BitSet hasSpoken = new BitSet();
    private final BitSet expected = new BitSet();
    private Deadline deadline = Deadline.never();
    private Deadline longDeadline = Deadline.never();

    /** Notes that a rank has closed, and may be about to say why. */
    void stopped(int rank) {
        stoppedInOrder.add(rank);
    }

    /** Notes that a rank is handling an exception, which may end it. */
    void expect(int rank) {
        expected.set(rank);
        stopped(rank);
    }

    /** Notes that a rank had nothing to say. */
    void cleared(int rank) {
        expected.clear(rank);
        if (!suspects(rank)) {
            stoppedInOrder.remove(rank);
        }
    }

    boolean suspects(int rank) {
        return reports.containsKey(rank);
    }

    /** Takes what is known of a rank from outside. */
    void observe(JobFailure failure, Evidence evidence) {
        Report earlier = reports.get(failure.rank());
        if (earlier == null || (!hasSpoken.get(failure.rank()) && evidence.compareTo(earlier.evidence()) > 0)) {
            file(failure, evidence);
        }
    }

    /** Takes a rank's own account, which its exit code and its peers cannot improve on. */
    void hear(JobFailure failure, Evidence evidence) {
        if (!hasSpoken.get(failure.rank())) {
            hasSpoken.set(failure.rank());
            expected.clear(failure.rank());
            file(failure, evidence);
        }
    }

    /** Returns when {@link #verdict} stops waiting for a better report. */
    Deadline deadline() {
        return !expected.isEmpty()
                        && reports.values().stream().allMatch(report -> report.evidence() == Evidence.HEARSAY)
                ? longDeadline
                : deadline;
    }

    @Nullable
    JobFailure verdict() {
        if (reports.isEmpty()) {
            return null;
        }
        Report first = reports.get(stoppedInOrder.getFirst());
        if (first != null && first.evidence() == Evidence.CERTAIN) {
            return first.failure();
        }
        return deadline().hasPassed() ? bestSoFar() : null;
    }

    private @Nullable JobFailure bestSoFar() {
        JobFailure hearsay = null;
        for (int rank : stoppedInOrder) {
            Report report = reports.get(rank);
            if (report != null && report.evidence() != Evidence.HEARSAY) {
                return report.failure();
            }
            if (report != null && hearsay == null) {
                hearsay = report.failure();
            }
        }
        return hearsay;
    }

    private void file(JobFailure failure, Evidence evidence) {
        reports.put(failure.rank(), new Report(failure, evidence));
        stopped(failure.rank());
        deadline = deadline.orSooner(Deadline.inMs(GRACE_MS));
        longDeadline = longDeadline.orSooner(Deadline.inMs(LONG_GRACE_MS));
    }
}
