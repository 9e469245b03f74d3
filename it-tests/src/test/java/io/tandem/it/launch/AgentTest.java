package io.tandem.it.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The path to remote hosts, with a script in place of ssh, so that it runs where there is no sshd. */
class AgentTest {
    private static final String LOGIN = """
        printf 'Welcome to %s' "$1"
        exec env -i PATH="$PATH" "$2"
        """;

    @TempDir
    Path folder;

    private Command remote(String ssh, Class<?> program, Object... options) throws IOException {
        Path script = Files.writeString(folder.resolve("fake ssh"), ssh);
        return Command.tandem("run", "--ssh", "sh '" + script + "'", "--interface", "lo")
                .with("-x", "XDG_CACHE_HOME=" + folder)
                .with(options)
                .with("-cp", Command.classPathOf(program), program.getName());
    }

    @Test
    void argumentsVariablesAndInputCrossAChattyLoginWithoutALocale() throws IOException {
        String input = "a line of input\n".repeat(200_000);
        Outcome outcome = remote(LOGIN, Programs.Echo.class, "-H", "far,localhost", "-x", "VALUE", "--wdir", folder)
                .with("", "`ü` $HOME")
                .variable("VALUE", "'é'\"")
                .input(input.getBytes(UTF_8))
                .run()
                .succeeded();
        assertThat(outcome.stdout().equals(input)).isTrue();
        assertThat(outcome.stderrLines()).hasSize(2).containsOnly("[, `ü` $HOME] 'é'\" null " + folder.getFileName());
    }

    @Test
    void aKilledLauncherLeavesNoAgentThoughItsInputWasNeverRead() throws IOException {
        try (Running job = remote(LOGIN, Programs.Busy.class, "-H", "far:2")
                .input(new byte[8 << 20])
                .start()) {
            List<Remains> ranks = Remains.of(job, 2);
            long agent = job.process().children().findFirst().orElseThrow().pid();
            job.process().destroyForcibly();
            Remains.assertEnds(agent);
            ranks.forEach(Remains::assertGone);
        }
    }

    @Test
    void aLostConnectionEndsTheJobAndNamesTheHost() throws IOException {
        try (Running job = remote(LOGIN, Programs.Busy.class, "-H", "far").start()) {
            List<Remains> ranks = Remains.of(job, 1);
            job.process().children().forEach(ProcessHandle::destroyForcibly);
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(1);
            assertThat(outcome.stderr()).startsWith("tandem: host far: the ssh connection was lost");
            ranks.forEach(Remains::assertGone);
        }
    }

    @Test
    void aRefusedKeyIsReportedWithTheWayOutBeforeAnyRankStarts() throws IOException {
        String refusal = "echo \"$1: Permission denied (publickey).\" >&2; exit 255";
        Outcome outcome =
                remote(refusal, Programs.Yes.class, "-H", "localhost,ada@far").run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).contains("host far", "Permission denied", "ssh-copy-id ada@far");
    }

    @Test
    void aSlurmAllocationGivesTheHosts() throws IOException {
        Outcome outcome = remote(LOGIN, Programs.Describe.class)
                .variable("SLURM_JOB_NODELIST", "n[09-10]")
                .variable("SLURM_TASKS_PER_NODE", "2,1")
                .run()
                .succeeded();
        assertThat(outcome.stdoutLines())
                .map(line -> line.substring(0, line.indexOf(";heap")))
                .containsExactlyInAnyOrder("size=3;host=n09", "size=3;host=n09", "size=3;host=n10");
    }
}
