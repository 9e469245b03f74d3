package io.tandem.launcher.internal.job;

import io.tandem.Spawn;
import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.placement.HostEntry;
import io.tandem.launcher.internal.placement.Placement;
import io.tandem.launcher.internal.placement.ThisHost;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which ranks run on which of the launcher's hosts, and so where there is room for more. Ranks go by their labels. */
final class Slots {
    private final List<HostEntry> hosts;
    private final ThisHost here;
    private final Map<Integer, HostEntry> running = new HashMap<>();
    private final Set<Integer> dead = new HashSet<>();
    private final Map<HostEntry, Integer> capacities = new HashMap<>();
    private int labels;

    Slots(List<HostEntry> hosts, ThisHost here) {
        this.hosts = hosts;
        this.here = here;
    }

    /** Notes the command's own ranks. */
    synchronized void fill(Map<HostEntry, List<Integer>> ranks) {
        ranks.forEach((host, own) -> {
            own.forEach(rank -> running.put(rank, host));
            capacities.put(host, own.size());
            labels += own.size();
        });
    }

    /** Finds each rank of some programs a host, and returns the first one's label. */
    synchronized int place(List<Spawn> programs, Consumer<HostEntry> hostOfNextRank) {
        if (programs.stream().mapToLong(Spawn::ranks).sum() > Placement.MAX_RANKS) {
            throw new LaunchException("a job has at most " + Placement.MAX_RANKS + " ranks");
        }
        int first = labels;
        try {
            for (Spawn program : programs) {
                for (int i = 0; i < program.ranks(); i++) {
                    HostEntry host = choose(program.host());
                    running.put(labels++, host);
                    hostOfNextRank.accept(host);
                }
            }
        } catch (LaunchException e) {
            running.keySet().removeIf(label -> label >= first);
            labels = first;
            throw e;
        }
        return first;
    }

    synchronized void vacate(int label) {
        running.remove(label);
        dead.remove(label);
    }

    /** A host on which a dead rank's process has not been seen to end may be cut off. */
    synchronized void died(int label) {
        if (running.containsKey(label)) {
            dead.add(label);
        }
    }

    synchronized int load(HostEntry host) {
        return Collections.frequency(running.values(), host) - deadOn(host);
    }

    private HostEntry choose(@Nullable String name) {
        List<HostEntry> named = hosts.stream()
                .filter(host ->
                        name == null || name.equalsIgnoreCase(host.name()) || name.equalsIgnoreCase(here.nameOf(host)))
                .toList();
        if (named.isEmpty()) {
            throw new LaunchException(name + " is none of the launcher's hosts, which are "
                    + hosts.stream().map(here::nameOf).collect(Collectors.joining(", ")));
        }
        return named.stream()
                .filter(host -> load(host) < host.maxSlots() && host.slots().orElse(1) > 0)
                .min(Comparator.<HostEntry, Boolean>comparing(host -> deadOn(host) > 0)
                        .thenComparingInt(host -> load(host) - capacity(host)))
                .orElseThrow(() -> new LaunchException("the hosts' max_slots leave no room for another rank"));
    }

    private int capacity(HostEntry host) {
        return host.slots()
                .orElse(here.is(host) ? Runtime.getRuntime().availableProcessors() : capacities.getOrDefault(host, 1));
    }

    private int deadOn(HostEntry host) {
        return (int)
                dead.stream().filter(label -> host.equals(running.get(label))).count();
    }
}
