package io.tandem.internal.session;

import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.insight.HangReport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a deadlock among ranks that are threads. Any thread of the JVM may hold a session and so end a wait. While there is
 * one that looks as if it might, the report is only printed.
 */
final class LocalDeadlock {
    private static final long STUCK_AFTER_NS = TimeUnit.SECONDS.toNanos(5);

    private final List<Thread> ranks;
    private final Supplier<Stream<RankSession>> sessions;
    private final Supplier<HangReport> reports;
    private final boolean endsJob;
    private Set<Thread> examined = Set.of();
    private boolean printed;

    LocalDeadlock(
            List<Thread> ranks, Supplier<Stream<RankSession>> sessions, Supplier<HangReport> reports, boolean endsJob) {
        this.ranks = ranks;
        this.sessions = sessions;
        this.reports = reports;
        this.endsJob = endsJob;
    }

    /** Returns the failure with which the job must end, if any. Disturbs no rank until one has waited for long. */
    @Nullable
    TandemException look() {
        long nowNs = System.nanoTime();
        Set<Thread> stuck = sessions.get()
                .flatMap(session -> session.blockedSinceNs().entrySet().stream())
                .filter(wait -> nowNs - wait.getValue() >= STUCK_AFTER_NS)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        boolean hopeless = endsJob && !stuck.isEmpty() && nobodyIsLeftBut(stuck);
        if (!hopeless && (printed || examined.containsAll(stuck))) {
            return null;
        }
        examined = stuck;
        HangReport report = reports.get();
        if (report.deadlocked() && hopeless) {
            return new TandemException(Reason.JOB_FAILED, "runLocal is deadlocked; " + report.text());
        }
        if (!printed && (report.deadlocked() || hopeless)) {
            printed = true;
            System.err.println("tandem: the ranks of this JVM seem to be deadlocked; " + report.text());
        }
        return null;
    }

    private boolean nobodyIsLeftBut(Set<Thread> stuck) {
        return ranks.stream().filter(Thread::isAlive).allMatch(stuck::contains)
                && Thread.getAllStackTraces().entrySet().stream()
                        .noneMatch(other ->
                                !stuck.contains(other.getKey()) && mayStepIn(other.getKey(), other.getValue()));
    }

    /** That is a thread which a rank has started, one that computes or sleeps, or the JDK's timer while it has a task. */
    private boolean mayStepIn(Thread thread, StackTraceElement[] stack) {
        if (thread.getName().startsWith("tandem-") || thread.equals(Thread.currentThread()) || stack.length == 0) {
            return false;
        }
        return ranks.stream()
                        .map(Thread::getThreadGroup)
                        .anyMatch(group -> group != null && group.parentOf(thread.getThreadGroup()))
                || (thread.getState() == Thread.State.RUNNABLE && !stack[0].isNativeMethod())
                || stack[0].getMethodName().startsWith("sleep")
                || stack[0].getClassName().equals("jdk.internal.vm.Continuation")
                || (thread.getName().endsWith("delayScheduler") && thread.getState() == Thread.State.TIMED_WAITING);
    }
}
