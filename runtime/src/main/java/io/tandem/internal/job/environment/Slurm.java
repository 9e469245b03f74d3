package io.tandem.internal.job.environment;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What {@code srun} tells a task, and Slurm's notation for lists of hosts. */
public final class Slurm {
    public static final String RANK = "SLURM_PROCID";
    static final String SIZE = "SLURM_STEP_NUM_TASKS";

    private static final String STEP = "SLURM_STEP_ID";
    private static final String HOSTS = "SLURM_STEP_NODELIST";
    private static final int MAX_HOSTS = 1 << 18;
    private static final int FIRST_PORT = 20_000;
    private static final int PORTS = 10_000;

    private Slurm() {}

    /**
     * Expands a list such as {@code n[01-04,07],r[1-2]g[1-2]}.
     *
     * @throws IllegalArgumentException if it is malformed
     */
    public static List<String> hosts(String list) {
        List<String> hosts = new ArrayList<>();
        int start = 0;
        boolean inBrackets = false;
        for (int i = 0; i <= list.length(); i++) {
            if (i == list.length() || (list.charAt(i) == ',' && !inBrackets)) {
                expand(list.substring(start, i).strip(), hosts, list);
                start = i + 1;
            } else {
                inBrackets = list.charAt(i) == '[' || (inBrackets && list.charAt(i) != ']');
            }
        }
        return hosts;
    }

    /**
     * Returns how many cores the tasks of this node have between them, or 0 unless they are just these ranks. A bound task
     * sees only its own.
     */
    public static int coresOfTasks(Variables variables, int ranksOnHost) {
        if (!isInStep(variables) || tasksOnNode(variables).size() != ranksOnHost) {
            return 0;
        }
        String[] bindings = textOf(variables, "SLURM_CPU_BIND_LIST").split(",", -1);
        String type = textOf(variables, "SLURM_CPU_BIND_TYPE");
        BigInteger cores = BigInteger.ZERO;
        for (int task = 0; task < Math.min(ranksOnHost, bindings.length); task++) {
            String binding = bindings[task];
            if (type.contains("mask_cpu") && binding.matches("(0[xX])?\\p{XDigit}+")) {
                cores = cores.or(new BigInteger(binding.replaceFirst("0[xX]", ""), 16));
            } else if (type.contains("map_cpu") && binding.matches("[0-9]{1,5}")) {
                cores = cores.setBit(Integer.parseInt(binding));
            }
        }
        // Slurm leaves out a list that is too long, and one of memory domains does not tell their cores.
        return cores.signum() > 0
                ? cores.bitCount()
                : Math.max(0, Variables.wholeNumber(textOf(variables, "SLURM_CPUS_ON_NODE")));
    }

    /** Returns whether this is a task of {@code srun} whose fellows run the same program. */
    static boolean isInStep(Variables variables) {
        return hasStep(variables) && variables.has(SIZE) && !isTypedInTerminal(variables);
    }

    /**
     * A batch script has a task number too, but no step. The shell of {@code salloc} may have a step, with a reserved
     * number beyond the range of an int.
     */
    public static boolean hasStep(Variables variables) {
        return Variables.wholeNumber(textOf(variables, STEP)) >= 0;
    }

    static boolean isStepDaemon(ProcessHandle process) {
        return Processes.isNamed(process, "slurmstepd");
    }

    static List<String> stepHosts(Variables variables) {
        return hosts(variables.require(HOSTS, "the hosts of this Slurm step"));
    }

    static String stepName(Variables variables) {
        return variables.get("SLURM_JOB_ID") + "." + variables.get(STEP);
    }

    static List<String> tasksOnNode(Variables variables) {
        String tasks = variables.get("SLURM_GTIDS");
        return tasks == null ? List.of() : List.of(tasks.split(",", -1));
    }

    /** Returns a port that differs between steps which may share a host, below those that Linux hands out itself. */
    public static int port(Variables variables) {
        long job = variables.number("SLURM_JOB_ID", "this Slurm job's number", 0, Integer.MAX_VALUE);
        long step = variables.number(STEP, "this Slurm step's number", 0, Integer.MAX_VALUE);
        return FIRST_PORT + (int) ((job * 101 + step) % PORTS);
    }

    /**
     * Of {@code srun --pty bash} only task 0 lives on. The variable alone does not tell, since {@code srun --pty java} sets
     * it too, and a step that is started from that shell inherits it.
     */
    private static boolean isTypedInTerminal(Variables variables) {
        return variables.has("SLURM_PTY_PORT")
                && Processes.ancestors()
                        .takeWhile(above -> !isStepDaemon(above))
                        .anyMatch(Processes::isInteractiveShell);
    }

    private static String textOf(Variables variables, String name) {
        return Objects.requireNonNullElse(variables.get(name), "");
    }

    private static void expand(String pattern, List<String> hosts, String list) {
        int open = pattern.indexOf('[');
        int close = pattern.indexOf(']');
        if (open < 0 && close < 0 && !pattern.isEmpty() && hosts.size() < MAX_HOSTS) {
            hosts.add(pattern);
            return;
        }
        if (open < 0 || close < open) {
            throw malformed(list);
        }
        for (String range : pattern.substring(open + 1, close).split(",", -1)) {
            int dash = range.indexOf('-');
            String firstDigits = dash < 0 ? range : range.substring(0, dash);
            int first = Variables.wholeNumber(firstDigits);
            int last = Variables.wholeNumber(range.substring(dash + 1));
            if (first < 0 || last < first) {
                throw malformed(list);
            }
            for (long number = first; number <= last; number++) {
                String digits = Long.toString(number);
                String zeros = "0".repeat(Math.max(0, firstDigits.length() - digits.length()));
                expand(pattern.substring(0, open) + zeros + digits + pattern.substring(close + 1), hosts, list);
            }
        }
    }

    private static IllegalArgumentException malformed(String list) {
        return Variables.malformed(
                "Slurm's node list", list, "like n[01-04,07],m1, with at most " + MAX_HOSTS + " hosts");
    }
}
