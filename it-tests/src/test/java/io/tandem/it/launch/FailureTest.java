package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandem;
import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureTest {
    private static Running startBusyJob() {
        // A test run in the background inherits an order to ignore SIGINT.
        return tandemRun(Programs.Busy.class, "-n", 2, "--progress", "caller")
                .under("env", "--default-signal=INT", "setsid")
                .start();
    }

    @ParameterizedTest
    @CsvSource({
        "throw, 1, threw java.lang.IllegalStateException: boom",
        "worker, 1, 'threw, in thread \"worker\", java.lang.IndexOutOfBoundsException'",
        "hoard, 1, ran out of memory",
        "exit, 3, exited with code 3",
        "leave, 1, without closing",
        "skip, 1, without opening"
    })
    void theFirstCauseAloneIsPrinted(String how, int exitCode, String cause) {
        Outcome outcome =
                tandemRun(Programs.Fail.class, "-n", 3, "-Xmx64m").with(how).run();
        assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(exitCode);
        assertThat(outcome.stderrLines().getFirst())
                .startsWith("tandem: rank 1 on ")
                .contains(cause);
        assertThat(outcome.stderr()).containsOnlyOnce("tandem: ").doesNotContain("TandemException", "RankMain");
        outcome.stdoutLines().forEach(line -> Remains.assertEnds(Long.parseLong(line.substring("pid ".length()))));
    }

    @Test
    void aMissingClassIsNamedOnceWithTheWayOut() {
        Outcome outcome = tandem("run", "-n", 3, "no.Such").run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderrLines()).singleElement().asString().contains("no.Such", "-cp");
    }

    @Test
    void aKilledRankEndsTheJobEvenIfAnotherIsPaused() {
        try (Running job = startBusyJob()) {
            List<Remains> ranks = Remains.of(job, 2);
            Command.of(
                            "sh",
                            "-c",
                            "kill -STOP $0; kill -KILL $1",
                            ranks.get(0).pid(),
                            ranks.get(1).pid())
                    .run()
                    .succeeded();
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(137);
            assertThat(outcome.stderrLines()).singleElement().asString().contains("rank 1 on", "signal 9");
            ranks.forEach(Remains::assertGone);
        }
    }

    @Test
    void controlCEndsTheJob() {
        try (Running job = startBusyJob()) {
            List<Remains> ranks = Remains.of(job, 2);
            Command.of("sh", "-c", "kill -INT -$0", job.process().pid()).run().succeeded();
            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(130);
            assertThat(outcome.stderrLines()).singleElement().asString().contains("interrupted");
            ranks.forEach(Remains::assertGone);
        }
    }

    @Test
    void ranksThatNeverCallTandemEndWithAKilledLauncher() {
        try (Running job = startBusyJob()) {
            List<Remains> ranks = Remains.of(job, 2);
            job.process().destroyForcibly();
            ranks.forEach(Remains::assertGone);
        }
    }

    @Test
    void aTimeoutEndsTheJob() {
        Outcome outcome =
                tandemRun(Programs.Busy.class, "-n", 2, "--timeout", 0.5).run();
        assertThat(outcome.exitCode()).isEqualTo(124);
        assertThat(outcome.stderr()).startsWith("tandem: ").contains("--timeout of 0.5 s");
    }
}
