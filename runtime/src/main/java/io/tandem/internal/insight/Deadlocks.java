package io.tandem.internal.insight;

import io.tandem.internal.engine.Needs;
import io.tandem.internal.news.Ranks;
import io.tandem.internal.window.LockProtocol.Application;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds out why waiting ranks can never go on. */
final class Deadlocks {
    private static final int LONGEST_CYCLE_SHOWN = 8;

    private Deadlocks() {}

    /** Describes a cycle of waits among ranks that are standing still, if there is one. */
    static Optional<String> cycle(SortedMap<Integer, RankState> still) {
        SortedSet<Integer> stuck = new TreeSet<>(still.keySet());
        boolean anyFreed = true;
        while (anyFreed) {
            anyFreed = stuck.removeIf(rank -> mayGoOn(waitsOf(still, rank), stuck));
        }
        if (stuck.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> path = new ArrayList<>();
        int rank = stuck.first();
        while (!path.contains(rank)) {
            path.add(rank);
            rank = blockerOf(rank, waitsOf(still, rank).getFirst().needs(), stuck);
        }
        return Optional.of(describe(path.subList(path.indexOf(rank), path.size())));
    }

    /** Completes each wait for a window's lock with its holders, whom only the window's own rank knows. */
    static SortedMap<Integer, RankState> withLockHolders(SortedMap<Integer, RankState> states) {
        Map<Application, Set<Integer>> holders = new HashMap<>();
        states.values()
                .forEach(state -> state.locks()
                        .forEach(
                                lock -> lock.queue().forEach(application -> holders.put(application, lock.holders()))));
        SortedMap<Integer, RankState> completed = new TreeMap<>();
        states.forEach((rank, state) -> completed.put(
                rank,
                state.withWaits(state.waits().stream()
                        .map(wait ->
                                wait.heldUpBy(holders.getOrDefault(new Application(rank, wait.lockTicket()), Set.of())))
                        .toList())));
        return completed;
    }

    /** Describes each collective that ranks have entered with different arguments. */
    static List<String> mismatches(SortedMap<Integer, RankState> states) {
        Map<String, String> names = new LinkedHashMap<>();
        Map<String, Map<String, BitSet>> callers = new LinkedHashMap<>();
        states.forEach((rank, state) -> state.collectives().forEach(call -> {
            names.putIfAbsent(call.identity(), call.name());
            callers.computeIfAbsent(call.identity(), _ -> new LinkedHashMap<>())
                    .computeIfAbsent(call.arguments(), _ -> new BitSet())
                    .set(rank);
        }));
        return callers.entrySet().stream()
                .filter(call -> call.getValue().size() > 1)
                .map(call -> names.get(call.getKey()) + " is mismatched: "
                        + call.getValue().entrySet().stream()
                                .map(way -> Ranks.list(way.getValue()) + " called " + way.getKey())
                                .collect(Collectors.joining("; ")))
                .toList();
    }

    private static List<RankState.Wait> waitsOf(Map<Integer, RankState> states, int rank) {
        RankState state = states.get(rank);
        return state == null ? List.of() : state.waits();
    }

    private static boolean mayGoOn(List<RankState.Wait> waits, SortedSet<Integer> stuck) {
        return waits.isEmpty()
                || waits.stream()
                        .map(RankState.Wait::needs)
                        .anyMatch(needs -> needs.anyOne()
                                ? !stuck.containsAll(needs.worldRanks())
                                : Collections.disjoint(needs.worldRanks(), stuck));
    }

    /** Prefers another rank: a wait for any source includes the waiting rank itself. */
    private static int blockerOf(int rank, Needs needs, SortedSet<Integer> stuck) {
        return needs.worldRanks().stream()
                .filter(other -> other != rank && stuck.contains(other))
                .min(Integer::compare)
                .orElse(rank);
    }

    private static String describe(List<Integer> cycle) {
        if (cycle.size() == 1) {
            return "rank " + cycle.getFirst() + " waits for itself";
        }
        StringBuilder text = new StringBuilder("rank " + cycle.getFirst() + " waits for rank " + cycle.get(1));
        cycle.stream()
                .limit(LONGEST_CYCLE_SHOWN)
                .skip(2)
                .forEach(rank -> text.append(", which waits for rank " + rank));
        if (cycle.size() > LONGEST_CYCLE_SHOWN) {
            text.append(", and so on through ")
                    .append(cycle.size() - LONGEST_CYCLE_SHOWN)
                    .append(" more");
            text.append(" to rank ").append(cycle.getLast());
        }
        return text + ", which waits for rank " + cycle.getFirst();
    }
}
