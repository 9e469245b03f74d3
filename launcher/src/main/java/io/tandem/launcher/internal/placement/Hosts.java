package io.tandem.launcher.internal.placement;

import io.tandem.launcher.internal.LaunchException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The hosts that a job may use, each once, in the order of their first mention.
 *
 * @param takesAnyCount whether there is just one host, whose slots nobody has counted
 */
public record Hosts(List<HostEntry> entries, boolean takesAnyCount) {
    /** Reads {@code -H}, in which a mention without a count is one slot. */
    public static Hosts ofList(String list, ThisHost here) {
        try {
            List<HostEntry> mentions = Stream.of(list.split(",", -1))
                    .map(token -> HostToken.parse(token.strip()))
                    .toList();
            return merge(mentions, true, here);
        } catch (LaunchException e) {
            throw new LaunchException("--host: " + e.getMessage());
        }
    }

    public static Hosts ofFile(Path hostfile, ThisHost here) {
        List<HostEntry> lines = Hostfile.read(hostfile);
        boolean aNameRepeats = lines.stream().map(Hosts::spelling).distinct().count() < lines.size();
        return merge(lines, aNameRepeats, here);
    }

    /** Returns the hosts of the Slurm or PBS allocation that this is inside, or else this host alone. */
    public static Hosts ofEnvironment(Map<String, String> environment, ThisHost here) {
        String slurmNodes = environment.getOrDefault(SlurmAllocation.NODES, "");
        if (!slurmNodes.isEmpty()) {
            return merge(SlurmAllocation.hosts(slurmNodes, environment), false, here);
        }
        String pbsNodes = environment.getOrDefault("PBS_NODEFILE", "");
        if (!pbsNodes.isEmpty()) {
            return merge(Hostfile.read(Path.of(pbsNodes)), true, here);
        }
        return new Hosts(List.of(HostEntry.uncounted("localhost")), true);
    }

    private static Hosts merge(List<HostEntry> mentions, boolean mentionIsOneSlot, ThisHost here) {
        Map<String, Boolean> isHere = new LinkedHashMap<>();
        Map<String, HostEntry> merged = new LinkedHashMap<>();
        for (HostEntry mention : mentions) {
            String key = isHere.computeIfAbsent(spelling(mention), _ -> here.is(mention)) ? "" : spelling(mention);
            merged.merge(key, mentionIsOneSlot ? mention.countedAsOne() : mention, HostEntry::plus);
        }
        return new Hosts(
                List.copyOf(merged.values()),
                mentions.size() == 1 && mentions.getFirst().slots().isEmpty());
    }

    private static String spelling(HostEntry host) {
        return host.destination().toLowerCase(Locale.ROOT);
    }
}
