package io.tandem.internal.insight;

import io.tandem.internal.news.Ranks;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Says what every rank of a running job is doing, and names a deadlock.
 *
 * @param deadlocked whether some ranks wait for each other, and have no thread that is known to compute
 */
public record HangReport(String text, boolean deadlocked) {
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(3);
    private static final long BETWEEN_LOOKS_MS = 200;
    private static final int MAX_LOOKS = 4;
    private static final int MAX_GROUPS = 40;
    private static final int FEWEST_FOLDED_BY_DISTANCE = 4;
    private static final Pattern PEER = Pattern.compile("\\b(to|from|for) rank (\\d{1,9})(?= with [^;]* on world\\b)");

    /** Puts a question to the {@link Inspector}s of all ranks, and gives the answers that come in time. */
    @FunctionalInterface
    public interface Survey {
        CompletableFuture<SortedMap<Integer, String>> ask(String question, Duration timeout);
    }

    /**
     * Asks at least twice, since ranks with a message between them wait for each other too, but only for a moment. It
     * asks again while a cycle is in doubt, as it is when the last message was still on its way at the first look.
     */
    public static HangReport of(Survey survey, int size) {
        SortedMap<Integer, RankState> before;
        SortedMap<Integer, RankState> now = ask(survey);
        int looks = 1;
        do {
            before = now;
            now = CompletableFuture.supplyAsync(
                            () -> ask(survey),
                            CompletableFuture.delayedExecutor(
                                    BETWEEN_LOOKS_MS, TimeUnit.MILLISECONDS, HangReport::inOwnThread))
                    .join();
        } while (++looks < MAX_LOOKS
                && Deadlocks.cycle(now).isPresent()
                && Deadlocks.cycle(still(before, now)).isEmpty());
        return of(before, now, size);
    }

    static HangReport of(SortedMap<Integer, RankState> before, SortedMap<Integer, RankState> now, int size) {
        List<String> lines = new ArrayList<>(List.of("what the ranks are doing:"));
        Map<String, BitSet> groups = fold(now, size);
        groups.entrySet().stream()
                .limit(MAX_GROUPS)
                .forEach(group -> lines.add("  " + Ranks.list(group.getValue()) + ":\n" + group.getKey()));
        if (groups.size() > MAX_GROUPS) {
            BitSet rest = new BitSet();
            groups.values().stream().skip(MAX_GROUPS).forEach(rest::or);
            lines.add("  " + Ranks.list(rest) + ": in " + (groups.size() - MAX_GROUPS) + " other states");
        }
        // The ranks find a mismatch by themselves too, and may have given the call up between the looks.
        List<String> mismatches = Deadlocks.mismatches(now);
        (mismatches.isEmpty() ? Deadlocks.mismatches(before) : mismatches)
                .forEach(mismatch -> lines.add("  deadlock: " + mismatch));
        SortedMap<Integer, RankState> still = still(before, now);
        SortedMap<Integer, RankState> idle = new TreeMap<>(still);
        idle.values().removeIf(state -> !state.activity().isEmpty());
        Optional<String> deadlock = Deadlocks.cycle(idle);
        deadlock.map(cycle -> "  deadlock: " + cycle)
                .or(() -> Deadlocks.cycle(still).map(cycle -> "  unless a computing thread steps in, " + cycle))
                .ifPresent(lines::add);
        return new HangReport(String.join("\n", lines), deadlock.isPresent());
    }

    /** In someone else's JVM, the ranks that hang may have taken every thread of the common pool. */
    private static void inOwnThread(Runnable task) {
        Thread.ofPlatform().name("tandem-report").daemon().start(task);
    }

    private static SortedMap<Integer, RankState> still(
            SortedMap<Integer, RankState> before, SortedMap<Integer, RankState> now) {
        SortedMap<Integer, RankState> still = new TreeMap<>();
        now.forEach((rank, state) -> {
            RankState earlier = before.get(rank);
            if (earlier != null && state.standsStillSince(earlier)) {
                still.put(rank, state);
            }
        });
        return still;
    }

    private static SortedMap<Integer, RankState> ask(Survey survey) {
        SortedMap<Integer, RankState> states = new TreeMap<>();
        survey.ask(RankState.QUESTION, ANSWER_WITHIN)
                .join()
                .forEach((rank, answer) -> states.put(rank, stateIn(answer)));
        return Deadlocks.withLockHolders(states);
    }

    /** A rank answers with a line for each of its open sessions. The one in which threads wait says the most. */
    static RankState stateIn(String answer) {
        return answer.lines()
                .map(HangReport::decode)
                .max(Comparator.comparingInt(state -> state.waits().size()))
                .orElseGet(() -> decode(answer));
    }

    private static RankState decode(String line) {
        try {
            return RankState.decode(line);
        } catch (IllegalArgumentException | UncheckedIOException complaint) {
            return RankState.doing(line);
        }
    }

    /** Groups the ranks by their state, which for many ranks in a ring is the same but for a shift of the peers. */
    private static Map<String, BitSet> fold(SortedMap<Integer, RankState> states, int size) {
        List<String> plain = new ArrayList<>();
        List<String> shifted = new ArrayList<>();
        for (int rank = 0; rank < size; rank++) {
            RankState state = states.get(rank);
            plain.add(
                    state == null
                            ? "    no answer: starting, past its session's close, paused or dead"
                            : describe(state));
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
        if (!state.activity().isEmpty()) {
            lines.add(state.activity());
        }
        for (RankState.Wait wait : state.waits()) {
            String thread = wait.thread().isEmpty() ? "an unnamed thread" : "thread \"" + wait.thread() + "\"";
            lines.add(thread + " waits in " + wait.operation() + ", at " + wait.place());
        }
        if (!state.unreceived().isEmpty()) {
            lines.add("arrived and matching nothing: " + state.unreceived());
        }
        return lines.stream().map(line -> "    " + line).collect(Collectors.joining("\n"));
    }
}
