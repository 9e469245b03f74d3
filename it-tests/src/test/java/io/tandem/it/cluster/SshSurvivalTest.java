package io.tandem.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.examples.Solver;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import io.tandem.it.support.Survivor;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class SshSurvivalTest extends SshFixture {
    private Command launched(Class<?> program, String hosts) {
        return onLogin(tandem("run", "--survive", "-H", hosts, "-cp", Command.classPathOf(program), program.getName()));
    }

    private Running plainJava(int rank) {
        String classPath =
                Command.RELEASE.resolve("lib") + "/*" + File.pathSeparator + Command.classPathOf(Survivor.class);
        Command java = Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-cp",
                        classPath,
                        Survivor.class.getName())
                .variable("TANDEM_RANK", rank)
                .variable("TANDEM_SIZE", 3)
                .variable("TANDEM_COORDINATOR", "h1:7000")
                .variable("TANDEM_SECRET", "a secret that only this test knows")
                .variable("TANDEM_SURVIVE", 1);
        return on("h" + (rank + 1), java).start();
    }

    @Test
    void aKilledRankIsSurvived() {
        try (Running job = launched(Survivor.class, "h1:2,h2:2").start()) {
            cluster.signal("KILL", awaitRanks(job, 4, 0));

            Outcome outcome = endsWithin(5, job).succeeded();
            assertThat(outcome.stderr()).contains("rank 0 on h1 was killed").hasLineCount(1);
            assertThat(outcome.stdoutLines())
                    .filteredOn("left: Group[1, 2, 3], failed: [0]"::equals)
                    .hasSize(3);
        }
    }

    @Test
    void aPulledCableIsSurvived() {
        try (Running job = launched(Survivor.class, "h1:2,h2,h3").start()) {
            awaitRanks(job, 4, 0);
            cluster.pullCable("h1");

            Outcome outcome = endsWithin(30, job).succeeded();
            assertThat(outcome.stderr())
                    .contains("rank 0 on h1", "rank 1 on h1")
                    .hasLineCount(2);
            assertThat(outcome.stdoutLines())
                    .filteredOn("left: Group[2, 3], failed: [0, 1]"::equals)
                    .hasSize(2);
            cluster.assertNothingLeftWithin(Duration.ofSeconds(30));
        }
    }

    @Test
    void aCutBetweenTwoHostsCostsOnlyOneOfThem() {
        try (Running job = launched(Survivor.class, "h1,h2,h3").start()) {
            awaitRanks(job, 3, 0);
            String rule = " -d h3 -j DROP";
            cluster.change("h2", "iptables -A OUTPUT" + rule, "iptables -D OUTPUT" + rule);

            Outcome outcome = endsWithin(30, job).succeeded();
            assertThat(outcome.stderr()).contains("rank 2 on h3").containsOnlyOnce("tandem: ");
            assertThat(outcome.stdoutLines())
                    .filteredOn("left: Group[0, 1], failed: [2]"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void aRankLostWithItsHostIsReplacedOnAnother() {
        try (Running job = launched(Solver.class, "h1,h2,h3")
                .with(300)
                .deadline(Duration.ofSeconds(150))
                .start()) {
            awaitRanks(job, 3, 0);
            cluster.pullCable("h2");

            Outcome outcome = job.await().succeeded();
            assertThat(outcome.stderr()).contains("rank 1 on h2").hasLineCount(1);
            assertThat(outcome.stdoutLines()).hasSize(5).last().asString().endsWith("after 300 stretches");
            cluster.assertNothingLeftWithin(Duration.ofSeconds(30));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutALauncherRankZeroMayDieWithItsCoordinator(boolean cable) {
        try (Running zero = plainJava(0);
                Running one = plainJava(1);
                Running two = plainJava(2)) {
            String victim = awaitRanks(zero, 1, 0);
            awaitRanks(one, 1, 1);
            awaitRanks(two, 1, 2);
            if (cable) {
                cluster.pullCable("h1");
            }
            cluster.signal("KILL", victim);

            for (Running survivor : List.of(one, two)) {
                assertThat(endsWithin(cable ? 30 : 5, survivor).succeeded().stdout())
                        .contains("left: Group[1, 2], failed: [0]");
            }
        }
    }
}
