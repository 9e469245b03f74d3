package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.examples.Solver;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import io.tandem.it.support.Survivor;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurviveTest {
    private static ProcessHandle processOf(Running job, int lines, int index) {
        String line =
                job.awaitLines(lines, " is process ").stream().sorted().toList().get(index);
        return ProcessHandle.of(Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .orElseThrow();
    }

    @Test
    void theSolverRunsFromItsSourceWithTheReleaseAlone() {
        Path source = Command.CHECKOUT.resolve("examples/src/main/java/io/tandem/examples/Solver.java");

        Outcome outcome = Command.tandem("run", "-n", 2, "--survive", source, 2).run();

        assertThat(outcome.succeeded().stdout()).contains("after 2 stretches");
    }

    @Test
    @Tag("long")
    void theSolverReplacesRankZeroAndGetsTheSameAnswer() {
        try (Running job =
                tandemRun(Solver.class, "-n", 2, "--survive").with(1500).start()) {
            processOf(job, 2, 0).destroyForcibly();

            Outcome outcome = job.await().succeeded();
            assertThat(outcome.stderr())
                    .startsWith("tandem: going on without a rank: rank 0 on ")
                    .contains("killed by signal 9")
                    .hasLineCount(1);
            assertThat(outcome.stdoutLines())
                    .hasSize(4)
                    .last()
                    .isEqualTo("the rod holds " + heatAfter(1500 * 200) + " after 1500 stretches");
        }
    }

    private static double heatAfter(int steps) {
        double[] rod = new double[2002];
        double[] next = new double[rod.length];
        rod[0] = 1;
        next[0] = 1;
        for (int step = 0; step < steps; step++) {
            for (int i = 1; i < rod.length - 1; i++) {
                next[i] = (rod[i - 1] + 2 * rod[i] + rod[i + 1]) / 4;
            }
            System.arraycopy(next, 0, rod, 0, rod.length);
        }
        return Arrays.stream(rod, 1, rod.length - 1).sum();
    }

    @ParameterizedTest
    @Tag("long")
    @CsvSource({"throw, threw java.lang.ArithmeticException: as planned", "exit, exited with code 3"})
    void aRankThatEndsWithItsSessionOpenIsADeath(String how, String cause) {
        Outcome outcome = tandemRun(Survivor.class, "-n", 3, "--survive")
                .with(1, how)
                .run()
                .succeeded();

        assertThat(outcome.stderr()).containsOnlyOnce("tandem: ").contains("rank 1 on ", cause);
        assertThat(outcome.stdoutLines())
                .filteredOn("left: Group[0, 2], failed: [1]"::equals)
                .hasSize(2);
    }

    @ParameterizedTest
    @Tag("long")
    @CsvSource({"shm, true", "tcp, true", "shm, false"})
    void aSurvivorsExitCodeIsTheJobs(String transport, boolean forcibly) {
        try (Running job = tandemRun(Survivor.class, "-n", 3, "--survive", "--transport", transport)
                .with(2, "late")
                .start()) {
            ProcessHandle victim = processOf(job, 3, 1);
            assertThat(forcibly ? victim.destroyForcibly() : victim.destroy()).isTrue();

            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(5);
            assertThat(outcome.stderr())
                    .contains("rank 1 on ", "killed by signal " + (forcibly ? 9 : 15), "exited with code 5");
            assertThat(outcome.stdout()).contains("left: Group[0, 2], failed: [1]");
        }
    }

    @Test
    @Tag("long")
    void anAbortOrTheDeathOfAllEndsTheJob() {
        assertThat(tandemRun(Survivor.class, "-n", 2, "--survive")
                        .with(1, "abort")
                        .run()
                        .exitCode())
                .isEqualTo(42);

        Outcome outcome =
                tandemRun(Survivor.class, "-n", 1, "--survive").with(0, "exit").run();
        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(outcome.stderr()).contains("no rank has survived");
    }
}
