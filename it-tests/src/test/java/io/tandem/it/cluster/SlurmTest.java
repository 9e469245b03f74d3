package io.tandem.it.cluster;

import static io.tandem.it.cluster.SshFixture.awaitRanks;
import static io.tandem.it.cluster.SshFixture.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Slurm, with no sshd. Its nodes n1 to n3 are the hosts h1 to h3, and their names do not resolve. */
@Tag("long")
class SlurmTest {
    @RegisterExtension
    static final Cluster cluster = Cluster.withSlurm();

    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** A shell on a terminal takes its commands from a file, since each would swallow those typed after it. */
    private static final String IN_TERMINAL =
            "echo '. ./typed </dev/null >out 2>&1; exit' | script -qec \"$0\" /dev/null";

    @TempDir
    static Path cache;

    @TempDir
    Path folder;

    @AfterEach
    void noJobAndNoSrunIsLeft() {
        String wait =
                "while squeue --noheader | grep -q . || pgrep -x -r R,S,D,T 'srun|slurmstepd'; do sleep 0.1; done";
        try {
            onLogin(Command.of("timeout", 20, "sh", "-c", wait)).run().succeeded();
        } finally {
            onLogin(Command.of("scancel", "--me")).run();
        }
    }

    @Test
    void underSallocInputAndOutputCrossUnchanged() throws IOException {
        byte[] input = new byte[2 << 20];
        new Random(1).nextBytes(input);
        Command job = run(Tasks.class, "cat").under("sh", "-c", "\"$@\" >out", "sh");

        // As a user may have set them for other steps.
        Outcome outcome = inSalloc("-N2 -n3", job)
                .variable("SLURM_LABELIO", 1)
                .variable("SLURM_STDINMODE", "none")
                .input(input)
                .run();

        assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
        assertThat(folder.resolve("out")).hasBinaryContent(input);
    }

    @Test
    void anAgentHasTheAllocationsCoresOnItsNodeAndNoMore() throws IOException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        assertThat(inSalloc("-N2 -n2", run(Tasks.class, "cores"))
                        .run()
                        .succeeded()
                        .stdoutLines())
                .containsExactlyInAnyOrder("0 n1 1 null", "1 n2 1 null");

        Command batch = run(Tasks.class, "cores")
                .under("env", "SRUN_CPUS_PER_TASK=1", "SLURM_CPUS_PER_TASK=1", "SLURM_CPU_BIND=map_cpu:0");
        inSbatch("-N2 -n2 -c2 --export=NONE", batch).run().succeeded();
        assertThat(Files.readAllLines(folder.resolve("out"))).containsExactlyInAnyOrder("0 n1 2 1", "1 n2 2 1");
    }

    @Test
    void aRanksExitCodeIsTheBatchJobs() {
        assertThat(inSbatch("-N2 -n2", run(Tasks.class, "exit")).run().exitCode())
                .isEqualTo(7);
        assertThat(folder.resolve("out")).hasContent("tandem: rank 1 on n2 exited with code 7");
    }

    @Test
    void aKilledRankEndsTheJob() {
        try (Running job = inSalloc("-N2 -n2", run(Ranks.class, "compute")).start()) {
            cluster.signal("KILL", awaitRanks(job, 2, 1));
            assertThat(failure(job.await())).contains("rank 1 on n2", "SIGKILL");
        }
    }

    @Test
    void aKilledLauncherLeavesNoStep() {
        String script = "\"$@\" & echo $! >pid; wait; while squeue -h -s -o %j | grep -q tandem; do sleep 0.1; done";
        try (Running job = inSalloc("-N2 -n2", run(Ranks.class, "compute").under("sh", "-c", script, "sh"))
                .start()) {
            awaitRanks(job, 2, 0);
            cluster.signal("KILL", "$(cat " + folder.resolve("pid") + ")");
            job.await().succeeded();
        }
    }

    /** A terminal signals the launcher's whole group. */
    @Test
    void ctrlCLetsRemoteHooksTalkAndPrint() {
        Command leader = run(Tasks.class, "save")
                .under("setsid", "--wait", "sh", "-c", "echo $$ >pid; exec env --default-signal \"$@\"", "sh");
        try (Running job = inSalloc("-N2 -n2", leader).start()) {
            awaitRanks(job, 2, 0);
            cluster.signal("INT", "-$(cat " + folder.resolve("pid") + ")");
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(130);
            assertThat(outcome.stdoutLines()).contains("saved 0", "saved 1");
            assertThat(outcome.stderrLines()).singleElement().asString().startsWith("tandem: interrupted");
        }
    }

    @Test
    void scancelLetsHooksSave() {
        try (Running job = inSbatch("-N2 -n2", run(Tasks.class, "save")).start()) {
            job.awaitUntil("started", () -> linesOf("out").size() == 2);
            onLogin(Command.of("scancel", "--me")).run().succeeded();
            job.awaitUntil(
                    "saved",
                    () -> linesOf("saved-0").size() + linesOf("saved-1").size() == 2);
        }
        assertThat(folder.resolve("saved-1")).hasContent("2");
    }

    @Test
    void theTasksOfAStepReportTheirDeadlock() {
        Command step = Command.of("sh", "-c", "exec srun -N 2 -n 2 " + java(Tasks.class, "deadlock") + " 2>&1");
        try (Running job = onLogin(step).variable("TANDEM_HANG_REPORT", 1).start()) {
            assertThat(job.awaitLines(1, "deadlock:").getFirst())
                    .contains("rank 0 waits for rank 1, which waits for rank 0");
            onLogin(Command.of("scancel", "--me")).run().succeeded();
            job.await();
        }
    }

    @Test
    void aStepThatSlurmRefusesIsReportedWithTheWayOut() {
        Command job = onLogin(run(Ranks.class, "sum"))
                .variable("SLURM_JOB_ID", 999)
                .variable("SLURM_JOB_NODELIST", "n2")
                .variable("SLURM_TASKS_PER_NODE", 1);
        assertThat(failure(job.run())).contains("host n2: srun failed", "999", "--ssh ssh");
    }

    @Test
    void aLauncherInABoundShellGivesItsOwnNodeAnAgentToo() throws IOException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        type(Command.TANDEM + " run -x XDG_CACHE_HOME=" + cache + " -n 1 -cp " + Command.classPathOf(Tasks.class) + " "
                + Tasks.class.getName() + " cores");
        onLogin(Command.of("sh", "-c", IN_TERMINAL, "srun -N 1 -n 2 --cpu-bind=cores --pty bash"))
                .run()
                .succeeded();
        assertThat(folder.resolve("out")).hasContent("0 n1 2 null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "7000-7010"})
    void taskZeroIsFoundOnAnyNode(String ports) {
        Command step = onLogin(Command.of(
                        "srun", "-n", 4, "-O", "-m", "arbitrary", "-w", "n3,n1,n2,n3", "sh", "-c", java("sum")))
                .variable("TANDEM_PORT_RANGE", ports);
        assertThat(step.run().succeeded().stdoutLines())
                .containsExactlyInAnyOrder("0 h3 6", "1 h1 6", "2 h2 6", "3 h3 6");
    }

    /** As under a topology's order, nothing warns of the layout. Without a PATH, a task has none of Slurm's commands. */
    @ParameterizedTest
    @ValueSource(strings = {"$PATH", "/nowhere"})
    void taskZeroIsFoundWhereTheFirstNodesPortIsAnotherRanks(String path) {
        for (String host : List.of("h1", "h2", "h3")) {
            cluster.change(
                    host,
                    "for i in 1 2 3; do echo 10.77.0.$i n$i; done >>/etc/hosts",
                    "known=$(grep -v ' n.$' /etc/hosts); echo \"$known\" >/etc/hosts");
        }
        // The last task starts once another has taken the port on the first node.
        String task = "[ $SLURM_PROCID != 2 ] || until bash -c ': </dev/tcp/n1/7000' 2>/dev/null; do sleep 0.1; done;"
                + " unset SLURM_DISTRIBUTION; PATH=" + path + " " + java("sum");
        Command step = onLogin(Command.of("srun", "-n", 3, "-m", "arbitrary", "-w", "n3,n1,n2", "sh", "-c", task))
                .variable("TANDEM_PORT_RANGE", "7000-7010");
        assertThat(step.run().succeeded().stdoutLines()).containsExactlyInAnyOrder("0 h3 3", "1 h1 3", "2 h2 3");
    }

    @Test
    void theShellOfSrunIsNoStepButOneThatItStartsIs() throws IOException {
        type(java("sum") + "\nsrun --overlap -N 2 -n 2 sh -c '" + java("sum") + "; true' | sort");
        onLogin(Command.of("sh", "-c", IN_TERMINAL, "srun -N 2 -n 4 -O --pty bash"))
                .run()
                .succeeded();
        assertThat(linesOf("out")).containsExactly("0 h1 0", "0 h1 1", "1 h2 1");
    }

    /** Rank 0 is on the batch script's own node. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theAdviceOfDebugWorksFromOutsideTheAllocation(int rank) {
        try (Running job = inSbatch(
                        "-N 2 -n 2",
                        Command.tandemRun(Ranks.class, "--debug", rank, "-x", "XDG_CACHE_HOME=" + cache)
                                .with("sum"))
                .start()) {
            job.awaitUntil("opened its port", () -> linesOf("out").toString().contains("Listening for transport"));
            String advice = String.join("\n", linesOf("out")).replaceFirst("(?s).*as in: (\\V*).*", "$1");
            Outcome debugger = onLogin(Command.of("script", "-qec", advice, "/dev/null")
                            .under("env", "PATH=" + JAVA.getParent() + ":" + System.getenv("PATH")))
                    .input("exit\n".getBytes(StandardCharsets.UTF_8))
                    .run();
            assertThat(debugger.succeeded().stdout()).contains("Initializing jdb");
            job.await().succeeded();
            assertThat(linesOf("out")).contains("0 n1 1", "1 n2 1");
        }
    }

    @Test
    void aProgramOnATerminalIsAStep() {
        Outcome outcome = onLogin(Command.of("script", "-qec", "srun -N 2 -n 2 --pty " + java("sum"), "/dev/null"))
                .run();
        assertThat(outcome.succeeded().stdout()).contains("0 h1 1");
    }

    @Test
    void boundTasksKnowWhetherTheyShareACore() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        String report = java(Tasks.class, "waiting");
        assertThat(srun("--cpu-bind=cores", report)).containsExactlyInAnyOrder("0 h1 1 own", "1 h1 1 own");
        assertThat(srun("--cpu-bind=map_cpu:0,0", report)).containsExactlyInAnyOrder("0 h1 1 shared", "1 h1 1 shared");
    }

    /** The kernel need not have Yama: h1 only seems to, and strace shows what the ranks ask of it. */
    @Test
    void underYamaARankAdmitsOnlyWhatStartedItsJob() throws IOException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        cluster.change("h1", """
            cd /proc/sys/kernel
            mkdir -p /run/kernel/yama
            cp --parents hostname random/boot_id /run/kernel
            echo 1 >/run/kernel/yama/ptrace_scope
            mount --bind /run/kernel /proc/sys/kernel
            """, "umount --lazy /proc/sys/kernel");
        String traced = "strace -ff --seccomp-bpf -e trace=prctl -o ";
        String rank = java("sum").replace(" -cp ", " --enable-native-access=ALL-UNNAMED -cp ");

        List<String> step = srun("--cpu-bind=none", "echo daemon $PPID; " + traced + "step " + rank);
        String daemon = step.getFirst().replace("daemon ", "");
        assertThat(admitted("step")).containsExactly(daemon, daemon);

        Command launcher = Command.tandemRun(Ranks.class, "-n", 2)
                .with("sum")
                .under("sh", "-c", "exec " + traced + "run sh -c 'echo $$; exec \"$@\"' sh \"$@\"", "sh");
        String pid = cluster.on("h1", launcher.under("env", "--chdir", folder))
                .run()
                .succeeded()
                .stdoutLines()
                .getFirst();
        assertThat(admitted("run")).containsExactly(pid, pid);

        srun(
                "--cpu-bind=none",
                "export TANDEM_RANK=$SLURM_PROCID TANDEM_SIZE=2 TANDEM_COORDINATOR=localhost:7000;"
                        + " unset SLURM_STEP_ID; " + traced + "plain " + rank);
        assertThat(admitted("plain")).isEmpty();
    }

    private List<String> admitted(String trace) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.toFile().getName())
                    .filter(name -> name.startsWith(trace + "."))
                    .flatMap(name -> linesOf(name).stream())
                    .filter(line -> line.startsWith("prctl(PR_SET_PTRACER, "))
                    .map(line -> line.split("[ )]", -1)[1])
                    .toList();
        }
    }

    private List<String> srun(String option, String script) {
        return onLogin(Command.of("srun", "--exclusive", "-w", "n1", "-N", 1, "-n", 2, option, "sh", "-c", script))
                .run()
                .succeeded()
                .stdoutLines();
    }

    private Command run(Class<?> program, Object... arguments) {
        return Command.tandemRun(
                        program, "-x", "XDG_CACHE_HOME=" + cache, "-x", "JAVA_HOME=" + System.getProperty("java.home"))
                .with(arguments);
    }

    private static String java(String program) {
        return java(Ranks.class, program);
    }

    private static String java(Class<?> main, String program) {
        return JAVA + " -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp \"" + Command.RELEASE + "/lib/*:"
                + Command.classPathOf(main) + "\" " + main.getName() + " " + program;
    }

    private Command inSalloc(String options, Command command) {
        return onLogin(command.under("sh", "-c", "exec salloc --quiet " + options + " \"$@\"", "sh"));
    }

    /** The job's output goes to the file "out". */
    private Command inSbatch(String options, Command command) {
        String submit = "printf '#!/bin/sh\\nexec \"$@\"\\n' >job; exec sbatch --quiet --wait -o out " + options
                + " job \"$@\"";
        return onLogin(command.under("env", "JAVA_HOME=" + System.getProperty("java.home"))
                .under("sh", "-c", submit, "sh"));
    }

    private Command onLogin(Command command) {
        return cluster.on(Cluster.LOGIN, command.under("env", "--chdir", folder))
                .variable("SLURM_CONF", "/run/slurm/slurm.conf")
                .variable("TANDEM_SECRET", "a secret");
    }

    private void type(String commands) throws IOException {
        Files.writeString(folder.resolve("typed"), commands + "\n");
    }

    private List<String> linesOf(String file) {
        try {
            return Files.readAllLines(folder.resolve(file));
        } catch (IOException notYet) {
            return List.of();
        }
    }
}
