package io.tandem.launcher.internal.placement;

import io.tandem.internal.launch.Supervisor;
import io.tandem.launcher.internal.LaunchException;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the hosts of a Slurm allocation from the variables that {@code sbatch} and {@code salloc} set. */
final class SlurmAllocation {
    static final String NODES = "SLURM_JOB_NODELIST";

    private static final String TASKS = "SLURM_TASKS_PER_NODE";
    private static final String CPUS = "SLURM_JOB_CPUS_PER_NODE";
    private static final Pattern REPEATED_COUNT = Pattern.compile("([0-9]{1,6})(?:\\(x([0-9]{1,6})\\))?");

    private SlurmAllocation() {}

    static List<HostEntry> hosts(String nodes, Map<String, String> environment) {
        List<HostEntry> hosts = names(nodes).stream().map(HostToken::parse).toList();
        // A step puts its own tasks in place of the job's, and may have fewer nodes.
        boolean partOfJob = Supervisor.hasSlurmStep(environment)
                && !nodes.equals(environment.getOrDefault("SLURM_STEP_NODELIST", nodes));
        for (String variable : partOfJob ? List.of(CPUS) : List.of(TASKS, CPUS)) {
            String counts = environment.get(variable);
            if (counts != null) {
                return counted(hosts, variable, counts);
            }
        }
        return hosts;
    }

    /** Returns the allocation's nodes, or none if srun is missing, as it often is in a container. */
    static Set<String> nodesForSrun(Map<String, String> environment) {
        boolean hasSrun = environment.containsKey("SLURM_JOB_ID")
                && Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                        .anyMatch(folder -> new File(folder, "srun").canExecute());
        try {
            return hasSrun ? Set.copyOf(Supervisor.slurmHosts(environment.getOrDefault(NODES, ""))) : Set.of();
        } catch (IllegalArgumentException malformed) {
            return Set.of(); // It is refused only if the hosts are taken from it.
        }
    }

    private static List<String> names(String nodes) {
        try {
            return Supervisor.slurmHosts(nodes);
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
