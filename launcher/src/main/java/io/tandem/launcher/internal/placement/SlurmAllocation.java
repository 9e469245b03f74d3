package io.tandem.launcher.internal.placement;

import io.tandem.internal.job.environment.Slurm;
import io.tandem.launcher.internal.LaunchException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the hosts of a Slurm allocation from the variables that {@code sbatch} and {@code salloc} set. */
final class SlurmAllocation {
    static final String NODES = "SLURM_JOB_NODELIST";

    private static final List<String> COUNTS = List.of("SLURM_TASKS_PER_NODE", "SLURM_JOB_CPUS_PER_NODE");
    private static final Pattern REPEATED_COUNT = Pattern.compile("([0-9]{1,6})(?:\\(x([0-9]{1,6})\\))?");

    private SlurmAllocation() {}

    static List<HostEntry> hosts(String nodes, Map<String, String> environment) {
        List<HostEntry> hosts = names(nodes).stream().map(HostToken::parse).toList();
        for (String variable : COUNTS) {
            String counts = environment.get(variable);
            if (counts != null) {
                return counted(hosts, variable, counts);
            }
        }
        return hosts;
    }

    private static List<String> names(String nodes) {
        try {
            return Slurm.hosts(nodes);
        } catch (IllegalArgumentException e) {
            throw new LaunchException(e.getMessage() + "; name the hosts with -H");
        }
    }

    /** Gives the hosts counts such as {@code 2(x3),1}: two on each of three, and then one. */
    private static List<HostEntry> counted(List<HostEntry> hosts, String variable, String text) {
        List<Integer> counts = new ArrayList<>();
        for (String item : text.split(",", -1)) {
            Matcher count = REPEATED_COUNT.matcher(item);
            if (!count.matches() || counts.size() > hosts.size()) {
                throw mismatch(hosts, variable, text);
            }
            int times = count.group(2) == null ? 1 : Integer.parseInt(count.group(2));
            counts.addAll(Collections.nCopies(times, Integer.parseInt(count.group(1))));
        }
        if (counts.size() != hosts.size()) {
            throw mismatch(hosts, variable, text);
        }
        List<HostEntry> counted = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            counted.add(HostEntry.of(hosts.get(i).destination(), counts.get(i)));
        }
        return counted;
    }

    private static LaunchException mismatch(List<HostEntry> hosts, String variable, String text) {
        return new LaunchException(
                variable + " is " + HostToken.quote(text) + ", which is not one count for each of the " + hosts.size()
                        + " hosts in " + NODES + "; name the hosts with -H");
    }
}
