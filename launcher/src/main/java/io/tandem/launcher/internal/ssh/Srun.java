package io.tandem.launcher.internal.ssh;

import io.tandem.launcher.internal.Threads;
import io.tandem.launcher.internal.host.Debuggee;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reaches a node of the Slurm allocation through a step of one task, which has all that the job holds there. */
public record Srun(String node) implements Carrier {
    private static final List<String> OPTIONS = List.of(
            "--job-name=tandem",
            "--nodes=1",
            "--ntasks=1",
            // Beside the step that the launcher may run in, and the agents of spawned jobs.
            "--overlap",
            "--cpu-bind=none",
            "--mpi=none",
            "--export=ALL",
            // Slurm would otherwise hold output back until the end of a line.
            "--unbuffered");

    /** What srun reads in place of options. These describe the user's tasks, and would narrow the step or its streams. */
    private static final Pattern FOR_OTHER_STEPS = Pattern.compile("SRUN_.*|SLURM_("
        + "NTASKS.*|NPROCS|CPUS_PER_.*|TRES_.*|GPUS|GPUS_PER_.*|MEM_PER_.*|THREADS.*|HINT|EXACT|EXCLUSIVE|OVERCOMMIT"
        + "|(CPU|MEM|GPU)_BIND.*|DISTRIBUTION|DIST_PLANESIZE|HOSTFILE|ARBITRARY_NODELIST"
        + "|LABELIO|STD(IN|OUT|ERR)MODE|DEBUG|BCAST|SEND_LIBS)");

    private static final Duration CANCELLING = Duration.ofSeconds(1);

    @Override
    public String name() {
        return "srun";
    }

    /** In a session of its own, because srun heeds even a signal that is ignored, and then kills its step. */
    @Override
    public ProcessBuilder shell() {
        List<String> words = new ArrayList<>(List.of("setsid", "srun"));
        words.addAll(OPTIONS);
        words.addAll(List.of("--nodelist=" + node, "/bin/sh"));
        ProcessBuilder srun = new ProcessBuilder(words);
        srun.environment().keySet().removeAll(variables().keySet());
        return srun;
    }

    /** Ranks may read what is hidden from srun, such as SLURM_CPUS_PER_TASK. */
    @Override
    public Map<String, String> variables() {
        Map<String, String> hidden = new HashMap<>(System.getenv());
        hidden.keySet().removeIf(name -> !FOR_OTHER_STEPS.matcher(name).matches() || !name.matches("\\w+"));
        return hidden;
    }

    /** A step waits for its node's prolog, and for a busy controller. */
    @Override
    public Duration patience() {
        return Duration.ofMinutes(5);
    }

    /** It tries again by itself. */
    @Override
    public boolean wasTurnedAway(String said) {
        return false;
    }

    @Override
    public void askToEnd(Process process) {
        process.toHandle().destroy();
        Threads.await(() -> process.waitFor(CANCELLING));
    }

    @Override
    public String advice(String said, boolean notFound) {
        return "Check that the allocation is still yours and that 'srun --overlap -N 1 -n 1 -w " + node
                + " true' works in it; --ssh ssh does without srun";
    }

    /** The node may have no sshd, and the user's other terminal is outside the allocation. */
    @Override
    public String debugger(String port) {
        return "srun --jobid=" + System.getenv("SLURM_JOB_ID") + " --overlap -N 1 -n 1 -w " + node + " --pty "
                + Debuggee.attach(port);
    }
}
