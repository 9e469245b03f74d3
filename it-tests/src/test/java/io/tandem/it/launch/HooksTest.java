package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A grace longer than a command's deadline shows that the job does not wait it out. */
class HooksTest {
    private static Running start(String hook, Object grace) {
        // A test run in the background inherits an order to ignore SIGINT, and one under nohup SIGHUP.
        return tandemRun(Saver.class, "-n", 2, "--transport", "tcp", "--grace", grace)
                .with(hook)
                .under("env", "--default-signal=INT,HUP")
                .start();
    }

    private static List<Long> ranksOf(Running job) {
        return job.awaitLines(2, " is process ").stream()
                .sorted()
                .map(line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    private static void signal(String name, long pid) {
        Command.of("sh", "-c", "kill -" + name + " " + pid).run().succeeded();
    }

    @ParameterizedTest
    @CsvSource({"TERM, true, 143, interrupted", "HUP, false, 129, SIGHUP"})
    void hooksCommunicateAfterASignalToTheLauncherOrARank(String name, boolean toLauncher, int exitCode, String cause) {
        try (Running job = start("gather", 600)) {
            List<Long> ranks = ranksOf(job);
            signal(name, toLauncher ? job.process().pid() : ranks.getFirst());
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(exitCode);
            assertThat(outcome.stdoutLines()).contains("saved 0", "got 2 from 0", "saved 1");
            assertThat(outcome.stderrLines()).singleElement().asString().contains(cause);
        }
    }

    @Test
    void hooksRunAfterAPeersFailureAndCallsFail() {
        try (Running job = start("join", 600)) {
            signal("KILL", ranksOf(job).getLast());
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(137);
            assertThat(outcome.stdoutLines()).contains("main got JOB_FAILED", "saved 0");
        }
    }

    @Test
    void hooksThatOutlastTheGraceAreKilledAndNamed() {
        try (Running job = start("never", 0.2)) {
            List<Long> ranks = ranksOf(job);
            job.process().destroy();
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(143);
            assertThat(outcome.stderr()).contains("killed ranks 0-1", "--grace of 0.2 s");
            ranks.forEach(Remains::assertEnds);
        }
    }

    @Test
    void theGraceHoldsWithoutALauncherToEnforceIt() {
        try (Running job = start("never", 0.2)) {
            List<Long> ranks = ranksOf(job);
            job.process().destroyForcibly();
            ranks.forEach(Remains::assertEnds);
        }
    }

    @Test
    void aSecondControlCKillsAtOnce() {
        try (Running job = start("never", 600)) {
            List<Long> ranks = ranksOf(job);
            signal("INT", job.process().pid());
            job.awaitLines(2, "saving");
            // The key is held down, since one signal hard on the heels of another counts as the same.
            Command.of(
                            "sh",
                            "-c",
                            "while kill -INT $0; do sleep 0.1; done",
                            job.process().pid())
                    .run();
            assertThat(job.await().exitCode()).isEqualTo(130);
            ranks.forEach(Remains::assertEnds);
        }
    }

    @Test
    void withoutALauncherAHookOutlivesRankZero() throws IOException {
        List<Command> ranks = Plain.ranks(2, Saver.class);
        try (Running zero = ranks.get(0).with("gather-little").start();
                Running one = ranks.get(1).with("gather-little").start()) {
            List.of(zero, one).forEach(rank -> rank.awaitLines(1, " is process "));
            List.of(zero, one).forEach(rank -> rank.process().destroy());
            assertThat(zero.await().exitCode()).isEqualTo(143);
            assertThat(one.await().stdoutLines()).contains("got 2 from 0", "saved 1");
        }
    }
}
