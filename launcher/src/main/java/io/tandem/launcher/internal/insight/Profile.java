package io.tandem.launcher.internal.insight;

import io.tandem.internal.news.Cost;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The table of {@code --profile}: where the time of each kind of operation went, over all ranks. */
final class Profile {
    private static final String ROW = "  %-17s %10s %14s %10s %10s %10s %10s %7s  %s";
    private static final String ALL = "all";

    private final Map<String, SortedMap<Integer, Cost>> byKindAndRank = new HashMap<>();

    void add(int rank, Cost cost) {
        for (String kind : List.of(cost.kind(), ALL)) {
            byKindAndRank.computeIfAbsent(kind, _ -> new TreeMap<>()).merge(rank, cost, Cost::plus);
        }
    }

    String table(int size) {
        if (byKindAndRank.isEmpty()) {
            return "profile: no rank closed a session in which it had communicated";
        }
        List<String> lines = new ArrayList<>();
        lines.add("profile (calls and bytes summed over " + size + (size == 1 ? " rank;" : " ranks;")
                + " times in ms, as the mean of a rank):");
        lines.add(ROW.formatted(
                "operation", "calls", "bytes", "time", "late peer", "moving", "overhead", "hidden", "slowest"));
        byKindAndRank.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, SortedMap<Integer, Cost>> kind) ->
                                kind.getKey().equals(ALL))
                        .thenComparingLong(kind -> -sum(kind.getValue()).totalNs()))
                .forEach(kind -> lines.add(row(kind.getKey(), kind.getValue(), size)));
        return String.join("\n", lines);
    }

    private static String row(String kind, SortedMap<Integer, Cost> byRank, int size) {
        Cost sum = sum(byRank);
        Map.Entry<Integer, Cost> slowest = byRank.entrySet().stream()
                .max(Comparator.comparingLong(rank -> rank.getValue().totalNs()))
                .orElseThrow();
        return String.format(
                Locale.ROOT,
                ROW,
                kind,
                sum.calls(),
                sum.bytes(),
                millis(sum.totalNs() / size),
                millis(sum.lateNs() / size),
                millis(sum.movingNs() / size),
                millis(sum.overheadNs() / size),
                sum.bytes() == 0 ? "-" : Math.round(100.0 * sum.hiddenBytes() / sum.bytes()) + "%",
                "rank " + slowest.getKey() + ": " + millis(slowest.getValue().totalNs()));
    }

    private static Cost sum(SortedMap<Integer, Cost> byRank) {
        return byRank.values().stream().reduce(Cost::plus).orElseThrow();
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.2f", nanos / 1e6);
    }
}
