package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.launch.Saver;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each failure ends the job within its promised time, and the cluster then checks that nothing is left. */
class SshFailureTest extends SshFixture {
    @Test
    void aRankThatThrowsIsNamedOnceWithoutItsPeersErrors() throws IOException {
        Outcome outcome = orderRankOneTo("throw", 2);

        assertThat(failure(outcome))
                .startsWith("tandem: rank 1 on h2 threw java.lang.ArithmeticException: the real cause")
                .containsOnlyOnce("tandem: ")
                .doesNotContain("TandemException");
    }

    @Test
    @Tag("long")
    void anAbortSetsTheExitCodeAndLosesNoOutput() throws IOException {
        Outcome outcome = orderRankOneTo("abort", 2);

        assertThat(outcome.exitCode()).isEqualTo(42);
        assertThat(outcome.stderrLines()).containsExactly("tandem: rank 1 on h2 aborted the job with exit code 42");
        assertThat(outcome.stdoutLines().stream()
                        .filter(line -> !line.contains(" is process "))
                        .toList())
                .isEqualTo(IntStream.range(0, Ranks.LINES)
                        .mapToObj(number -> Ranks.line(1, number))
                        .toList());
    }

    @Test
    @Tag("long")
    void aRankThatRunsOutOfMemoryIsNamed() throws IOException {
        // Filling the heap takes time of its own.
        assertThat(failure(orderRankOneTo("exhaust", 10)))
                .startsWith("tandem: rank 1 on h2 ran out of memory")
                .containsOnlyOnce("tandem: ");
    }

    @Test
    void aKilledRankIsNamed() {
        try (Running job = held().start()) {
            cluster.signal("KILL", awaitRanks(job, 3, 1));

            assertThat(failure(endsWithin(2, job)))
                    .startsWith("tandem: rank 1 on h2 was killed")
                    .hasLineCount(1);
        }
    }

    @Test
    @Tag("long")
    void ranksThatMakeNoCallEndWithAKilledLauncher() {
        Command launcher =
                ranks("-H", "localhost,h1,h1", "--progress", "caller").with("compute");
        try (Running job = onLogin(launcher.under("sh", "-c", "echo launcher $$; exec \"$@\"", "sh"))
                .start()) {
            awaitRanks(job, 3, 0);

            cluster.signal("KILL", job.awaitLines(1, "launcher ").getFirst().substring("launcher ".length()));

            cluster.assertNothingLeftWithin(Duration.ofSeconds(4));
        }
    }

    @Test
    void controlCLetsHooksOnAllHostsCommunicateAndPrint() {
        Command launcher = tandem("run", "-H", "h1,h2", "-cp", Command.classPathOf(Saver.class))
                .with(Saver.class.getName(), "gather")
                .under(
                        "env",
                        "--default-signal=INT",
                        "setsid",
                        "--wait",
                        "sh",
                        "-c",
                        "echo launcher $$; exec \"$@\"",
                        "sh");
        try (Running job = onLogin(launcher).start()) {
            awaitRanks(job, 2, 0);

            // As a terminal does, to ssh too.
            cluster.signal(
                    "INT", "-" + job.awaitLines(1, "launcher ").getFirst().substring("launcher ".length()));

            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).isEqualTo(130);
            assertThat(outcome.stdoutLines()).contains("saved 0", "got 2 from 0", "saved 1");
        }
    }

    @Test
    void aTimeoutEndsTheJob() {
        assertThat(failure(onLogin(ranks("-H", "h1,h2", "--timeout", 2).with("compute"))
                        .run()))
                .contains("--timeout");
    }

    @Test
    void anUnknownHostIsNamed() {
        assertThat(refusal(ranks("-H", "h1,no-such-host"))).contains("no-such-host", "Could not resolve", "spelling");
    }

    @Test
    void aRefusedKeyIsNamed() {
        assertThat(refusal(ranks("-H", "h1,nobody@h2"))).contains("h2", "Permission denied", "ssh-copy-id");
    }

    @Test
    void aHostWithoutJavaIsNamed() {
        cluster.hide("h3", Path.of(System.getProperty("java.home")).getParent());

        assertThat(refusal(ranks("-H", "h1,h3"))).contains("h3", "no JDK 25", "JAVA_HOME");
    }

    @Test
    void aMissingClassIsNamedOnce() {
        assertThat(refusal(tandem("run", "-H", "h1,h2", "-cp", folder, "Absent")))
                .containsPattern("on h[12]")
                .contains("Absent", "-cp")
                .containsOnlyOnce("tandem: ");
    }

    @Test
    void anInterfaceThatAHostLacksIsNamedWithThoseThatItHas() {
        assertThat(refusal(ranks("-H", "h1", "--interface", "ib7")))
                .contains("on h1 cannot use --interface", "ib7", "10.77.0.")
                .hasLineCount(1);
    }

    @Test
    @Tag("long")
    void aPortThatSwallowsPacketsIsNamed() {
        // Answers are dropped rather than calls, so that the caller's own kernel cannot tell it so.
        cluster.change("h1", "ip rule add priority 5 to 10.77.0.2 blackhole", "ip rule del priority 5");

        assertThat(refusal(ranks("-H", "h1,h2"))).contains("rank 1 on h2 cannot reach rank 0 on h1", "--port-range");
    }

    @Test
    @Tag("long")
    void aPulledCableNamesTheHostAndItsRanksEndByThemselves() {
        try (Running job = held().start()) {
            awaitRanks(job, 3, 1);
            long pulledNs = System.nanoTime();

            cluster.pullCable("h2");

            assertThat(failure(endsWithin(30, job))).contains("h2").doesNotContain("h1", "h3");
            cluster.assertNothingLeftWithin(Duration.ofSeconds(30).minusNanos(System.nanoTime() - pulledNs));
        }
    }

    @Test
    @Tag("long")
    void aCutBetweenTwoHostsThatSparesTheirLifelinesEndsTheJob() {
        try (Running job = held().start()) {
            awaitRanks(job, 3, 1);

            cluster.change("h2", "ip rule add priority 5 to 10.77.0.3 blackhole", "ip rule del priority 5");

            assertThat(failure(endsWithin(30, job))).contains("h2", "h3");
        }
    }

    @Test
    @Tag("long")
    void aCutEndsTheJobThoughDataIsUnacknowledgedBothWays() {
        try (Running job = onLogin(ranks("-H", "h2,h3").with("swap")).start()) {
            awaitRanks(job, 2, 1);
            cluster.change("h2", "ip rule add priority 5 to 10.77.0.3 blackhole", "ip rule del priority 5");
            assertThat(failure(endsWithin(30, job))).contains("h2", "h3");
        }
    }

    @Test
    @Tag("long")
    void aRankThatIsPausedForAMinuteIsNotTakenForDead() throws Exception {
        try (Running job = held().deadline(Duration.ofMinutes(3)).start()) {
            String rank = awaitRanks(job, 3, 1);

            cluster.signal("STOP", rank);
            Files.writeString(order(), "go on");
            Thread.sleep(Duration.ofSeconds(65));
            cluster.signal("CONT", rank);

            assertThat(job.await().succeeded().stdoutLines()).contains("0 h1 3", "1 h2 3", "2 h3 3");
        }
    }

    private Command held() {
        return onLogin(ranks("-H", "h1,h2,h3", "-Xmx48m").with("hold", order()));
    }

    private Path order() {
        return folder.resolve("order");
    }

    private Outcome orderRankOneTo(String order, int seconds) throws IOException {
        try (Running job = held().start()) {
            awaitRanks(job, 3, 1);
            Files.writeString(order(), order);
            return endsWithin(seconds, job);
        }
    }

    private String refusal(Command command) {
        try (Running job = onLogin(command.with("sum")).start()) {
            String said = failure(endsWithin(30, job));
            assertThat(said).doesNotContain("\tat ");
            return said;
        }
    }
}
