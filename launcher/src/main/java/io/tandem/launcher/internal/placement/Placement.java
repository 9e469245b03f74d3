package io.tandem.launcher.internal.placement;

import io.tandem.launcher.internal.LaunchException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.function.ToIntFunction;

/**
 * Puts ranks on hosts.
 *
 * @param ranks how many to place; if empty, one in every slot
 */
public record Placement(Hosts hosts, OptionalInt ranks, Mapping mapping, boolean oversubscribe, int cpusPerRank) {
    public static final int MAX_RANKS = 16_384;

    /** Returns the hosts that may get a rank, so that all can be dialled at once, before their cores are known. */
    public List<HostEntry> candidates() {
        List<HostEntry> candidates = new ArrayList<>();
        long surelyPlaced = 0;
        for (HostEntry host : hosts.entries()) {
            int leastSlots = host.slots().orElse(1);
            if (leastSlots > 0 && surelyPlaced < ranks.orElse(MAX_RANKS + 1)) {
                candidates.add(host);
                surelyPlaced += mapping == Mapping.SLOT ? leastSlots : 1;
            }
        }
        return candidates;
    }

    /** Returns the ranks of each host that gets any. Asks for a host's cores only where they matter. */
    public SequencedMap<HostEntry, List<Integer>> place(ToIntFunction<HostEntry> cores) {
        List<HostEntry> candidates = candidates();
        ToIntFunction<HostEntry> slots =
                host -> host.slots().orElseGet(() -> Math.max(1, cores.applyAsInt(host) / cpusPerRank));
        int size = ranks.orElseGet(() -> everySlot(candidates, slots));

        Deal deal = new Deal(candidates, size);
        deal.upTo(slots, mapping == Mapping.SLOT ? size : 1);
        if (!deal.isDone() && !oversubscribe && !hosts.takesAnyCount()) {
            throw new LaunchException(size + " ranks do not fit the hosts' " + deal.order.size()
                    + " slots; ask for fewer, list more slots or add --oversubscribe");
        }
        deal.upTo(HostEntry::maxSlots, 1);
        if (!deal.isDone()) {
            throw new LaunchException(
                    size + " ranks do not fit the hosts, whose max_slots add up to " + deal.order.size());
        }
        return number(mapping == Mapping.SLOT ? deal.hostByHost() : deal.order);
    }

    private static int everySlot(List<HostEntry> candidates, ToIntFunction<HostEntry> slots) {
        long total = candidates.stream().mapToLong(slots::applyAsInt).sum();
        if (total == 0) {
            throw new LaunchException("the hosts have no slots");
        }
        if (total > MAX_RANKS) {
            throw new LaunchException("the hosts have more slots than the " + MAX_RANKS
                    + " ranks that a job may have; choose a number with -n");
        }
        return (int) total;
    }

    private static SequencedMap<HostEntry, List<Integer>> number(List<HostEntry> hostOfRank) {
        SequencedMap<HostEntry, List<Integer>> ranksOfHost = new LinkedHashMap<>();
        for (int rank = 0; rank < hostOfRank.size(); rank++) {
            ranksOfHost
                    .computeIfAbsent(hostOfRank.get(rank), _ -> new ArrayList<>())
                    .add(rank);
        }
        return ranksOfHost;
    }

    /** Ranks being dealt to hosts, as cards are to players. */
    private static final class Deal {
        private final Map<HostEntry, Integer> counts = new LinkedHashMap<>();
        private final List<HostEntry> order = new ArrayList<>();
        private final int size;

        Deal(List<HostEntry> hosts, int size) {
            hosts.forEach(host -> counts.put(host, 0));
            this.size = size;
        }

        boolean isDone() {
            return order.size() == size;
        }

        /** Goes round the hosts, giving each up to {@code perTurn} ranks, until all are at their limit. */
        void upTo(ToIntFunction<HostEntry> limit, int perTurn) {
            int before;
            do {
                before = order.size();
                for (Map.Entry<HostEntry, Integer> host : counts.entrySet()) {
                    for (int i = 0;
                            i < perTurn && !isDone() && host.getValue() < limit.applyAsInt(host.getKey());
                            i++) {
                        host.setValue(host.getValue() + 1);
                        order.add(host.getKey());
                    }
                }
            } while (order.size() > before);
        }

        List<HostEntry> hostByHost() {
            List<HostEntry> hostOfRank = new ArrayList<>();
            counts.forEach((host, count) -> hostOfRank.addAll(Collections.nCopies(count, host)));
            return hostOfRank;
        }
    }
}
