package io.tandem.launcher.internal.insight;

import io.tandem.internal.insight.RankState;
import io.tandem.internal.job.Coordinator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what every rank of a running job is doing, and names a deadlock. */
public final class HangReport {
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(2);
    private static final long BETWEEN_LOOKS_MS = 200;
    private static final int MAX_GROUPS = 40;
    private static final int FEWEST_FOLDED_BY_DISTANCE = 4;
    private static final Pattern PEER = Pattern.compile("\\b(to|from|for) rank (\\d{1,9})(?= with [^;]* on world\\b)");

    private HangReport() {}

    /** Asks twice, since ranks with a message between them wait for each other too, but only for a moment. */
    public static String of(Coordinator coordinator, int size) {
        SortedMap<Integer, RankState> before = ask(coordinator);
        SortedMap<Integer, RankState> now = CompletableFuture.supplyAsync(
                        () -> ask(coordinator),
                        CompletableFuture.delayedExecutor(BETWEEN_LOOKS_MS, TimeUnit.MILLISECONDS))
                .join();
        return of(before, now, size);
    }

    static String of(SortedMap<Integer, RankState> before, SortedMap<Integer, RankState> now, int size) {
        List<String> lines = new ArrayList<>(List.of("what the ranks are doing:"));
        Map<String, BitSet> groups = fold(now, size);
        groups.entrySet().stream()
                .limit(MAX_GROUPS)
                .forEach(group -> lines.add("  " + Ranges.of(group.getValue()) + ":\n" + group.getKey()));
        if (groups.size() > MAX_GROUPS) {
            BitSet rest = new BitSet();
            groups.values().stream().skip(MAX_GROUPS).forEach(rest::or);
            lines.add("  " + Ranges.of(rest) + ": in " + (groups.size() - MAX_GROUPS) + " other states");
        }
        SortedMap<Integer, RankState> still = new TreeMap<>(now);
        still.entrySet().removeIf(entry -> !entry.getValue().equals(before.get(entry.getKey())));
        Deadlocks.mismatches(now).forEach(mismatch -> lines.add("  deadlock: " + mismatch));
        Deadlocks.cycle(still).ifPresent(cycle -> lines.add("  deadlock: " + cycle));
        return String.join("\n", lines);
    }

    private static SortedMap<Integer, RankState> ask(Coordinator coordinator) {
        SortedMap<Integer, RankState> states = new TreeMap<>();
        coordinator
                .ask(RankState.QUESTION, ANSWER_WITHIN)
                .join()
                .forEach((rank, answer) -> states.put(rank, RankState.decode(answer)));
        return states;
    }

    /** Groups the ranks by their state, which for many ranks in a ring is the same but for a shift of the peers. */
    private static Map<String, BitSet> fold(SortedMap<Integer, RankState> states, int size) {
        List<String> plain = new ArrayList<>();
        List<String> shifted = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) {
            RankState state = states.get(rank);
            plain.add(state == null ? "    no answer: not in a session, or paused" : describe(state));
            shifted.add(byDistance(plain.getLast(), rank, size));
        }
        Map<String, Long> sharers =
                shifted.stream().collect(Collectors.groupingBy(text -> text, Collectors.counting()));
        Map<String, BitSet> groups = new LinkedHashMap<>();
        for (int rank = 0; rank < size; rank++) {
            boolean ring = sharers.getOrDefault(shifted.get(rank), 0L) >= FEWEST_FOLDED_BY_DISTANCE;
            groups.computeIfAbsent((ring ? shifted : plain).get(rank), _ -> new BitSet())
                    .set(rank);
        }
        return groups;
    }

    private static String byDistance(String text, int rank, int size) {
        return PEER.matcher(text).replaceAll(peer -> {
            int ahead = Math.floorMod(Integer.parseInt(peer.group(2)) - rank, size);
            return peer.group(1) + " rank (own " + (2 * ahead <= size ? "+ " + ahead : "- " + (size - ahead)) + ")";
        });
    }

    private static String describe(RankState state) {
        List<String> lines = new ArrayList<>();
        if (state.waits().isEmpty()) {
            lines.add("computing at " + state.place());
        }
        for (RankState.Wait wait : state.waits()) {
            lines.add("thread \"" + wait.thread() + "\" waits in " + wait.operation() + ", at " + wait.place());
        }
        if (!state.unreceived().isEmpty()) {
            lines.add("arrived and matching nothing: " + state.unreceived());
        }
        return lines.stream().map(line -> "    " + line).collect(Collectors.joining("\n"));
    }
}
