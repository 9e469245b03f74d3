package io.tandem.internal.insight;

import io.tandem.internal.collective.CollectiveCall;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.message.PostOffice;
import io.tandem.internal.window.LockProtocol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Answers the question what this rank is doing. It runs on the thread that brings the question, and only then. */
public final class Inspector implements UnaryOperator<String> {
    private static final int MAX_LISTED = 64;
    private static final long ENGINE_ANSWERS_WITHIN_MS = 2000;

    private final PostOffice office;
    private final Thread opener = Thread.currentThread();
    private volatile long lastAlarmNs = System.nanoTime();

    public Inspector(PostOffice office) {
        this.office = office;
    }

    @Override
    public String apply(String question) {
        if (question.equals(RankState.ALARM)) {
            lastAlarmNs = System.nanoTime();
        }
        CompletableFuture<RankState> state = new CompletableFuture<>();
        office.engine().driver().post(() -> state.complete(look()));
        // The engine's owner may be stuck in a user's reduction.
        RankState unseen = RankState.doing(Whereabouts.of(opener).activity());
        return state.completeOnTimeout(unseen, ENGINE_ANSWERS_WITHIN_MS, TimeUnit.MILLISECONDS)
                .join()
                .encode();
    }

    /** Returns whether a thread has waited for this long, and is in no watchdog's report yet. */
    boolean isOverdue(long limitNs) {
        long nowNs = System.nanoTime();
        return office.engine().standstill().blockedSinceNs().values().stream()
                .anyMatch(sinceNs -> nowNs - sinceNs >= limitNs && sinceNs - lastAlarmNs > 0);
    }

    private RankState look() {
        Engine engine = office.engine();
        Map<Thread, List<Operation>> awaited = new LinkedHashMap<>();
        List<Operation> unawaited = new ArrayList<>();
        List<RankState.Collective> collectives = new ArrayList<>();
        for (Operation operation : engine.pendingOperations()) {
            Thread waiter = operation.waiter();
            if (waiter != null) {
                awaited.computeIfAbsent(waiter, _ -> new ArrayList<>()).add(operation);
            } else {
                unawaited.add(operation);
            }
            if (operation instanceof CollectiveCall call && collectives.size() < MAX_LISTED) {
                collectives.add(new RankState.Collective(call.identity(), call.ordinalName(), call.agreedArguments()));
            }
        }
        List<RankState.Wait> waits = awaited.entrySet().stream()
                .limit(MAX_LISTED)
                .map(entry -> waitOf(entry.getKey(), entry.getValue()))
                .toList();
        String unreceived = Leftovers.summary(office.unreceivedMessages());
        return new RankState(
                engine.traffic().totalBytes(),
                activityBeside(awaited.keySet(), unawaited),
                waits,
                collectives,
                engine.protocols().stream()
                        .flatMap(protocol ->
                                protocol instanceof LockProtocol locks ? locks.contests().stream() : Stream.empty())
                        .limit(MAX_LISTED)
                        .toList(),
                unreceived);
    }

    /** A thread that waits for several operations at once goes on when any is done. */
    private static RankState.Wait waitOf(Thread thread, List<Operation> operations) {
        List<Needs> each = operations.stream().map(Operation::needs).toList();
        Set<Integer> ranks = new HashSet<>();
        each.forEach(needs -> ranks.addAll(needs.worldRanks()));
        Needs needs = each.size() == 1
                ? each.getFirst()
                : each.contains(Needs.NOBODY) ? Needs.NOBODY : new Needs(ranks, true);
        String names = namesOf(operations);
        return new RankState.Wait(
                thread.getName(),
                operations.size() == 1 ? names : "any of " + names,
                Whereabouts.of(thread).place(),
                needs,
                LockProtocol.ticketOf(operations.getFirst()));
    }

    /** A thread that is parked for good outside Tandem is most likely joining those that wait inside it. */
    private String activityBeside(Set<Thread> waiters, List<Operation> unawaited) {
        Thread.State state = opener.getState();
        boolean idle = waiters.contains(opener) || state == Thread.State.WAITING || state == Thread.State.TERMINATED;
        if (idle && !waiters.isEmpty()) {
            return "";
        }
        String activity = Whereabouts.of(opener).activity();
        return unawaited.isEmpty() ? activity : activity + "; pending: " + namesOf(unawaited);
    }

    private static String namesOf(List<Operation> operations) {
        return Leftovers.summary(operations.stream().map(Operation::toString).toList());
    }
}
