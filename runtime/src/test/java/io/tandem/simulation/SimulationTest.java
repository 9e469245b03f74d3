package io.tandem.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.tandem.Span;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuietLeftovers.class)
class SimulationTest {
    private static final long FIRST_SEED = Long.getLong("simulation.first", 0);
    private static final long SEEDS = Long.getLong("simulation.seeds", 300);
    private static final long SEEDS_PER_REPORT = 10_000;

    /** For an engine that loops without touching its network, which the scheduler cannot see. */
    private static final Duration SEED_DEADLINE = Duration.ofSeconds(60);

    @Test
    void randomProgramsLoseNothing() {
        for (long done = 1; done <= SEEDS; done++) {
            run(FIRST_SEED + done - 1);
            if (done % SEEDS_PER_REPORT == 0) {
                System.out.println(done + " seeds have passed");
            }
        }
    }

    @Test
    void aReceiveWithAllItsDataSucceedsThoughTheSenderLeavesBeforeTheAnswerIsFlushed() {
        run(61_189);
    }

    @Test
    void aSeedGivesTheSameTraceTwice() {
        assertThat(digests()).isEqualTo(digests()).doesNotHaveDuplicates();
    }

    @Test
    void aDeadlockIsReportedWithWhatEachRankWaitsFor() {
        Cluster cluster = new Cluster(2, Conditions.CALM, new Dice(0));

        assertThatThrownBy(() ->
                        cluster.run(Map.of(), session -> session.world().ssend(Span.EMPTY, 1 - session.rank(), 7)))
                .hasMessageStartingWith("deadlock")
                .hasMessageContainingAll("ssend to rank 0 with tag 7", "ssend to rank 1 with tag 7");
    }

    @Test
    void randomProgramsReachTheLane() {
        long taken = 0;
        for (long seed = 0; seed < 50; seed++) {
            Simulation simulation = new Simulation(seed);
            simulation.run();
            taken += simulation.framesTaken();
        }
        assertThat(taken).isGreaterThan(100);
    }

    private static List<Long> digests() {
        return LongStream.range(0, 25).map(SimulationTest::run).boxed().toList();
    }

    private static long run(long seed) {
        try {
            return assertTimeoutPreemptively(SEED_DEADLINE, () -> new Simulation(seed).run());
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "replay with -Dsimulation.first=" + seed + " -Dsimulation.seeds=1: " + e.getMessage(), e);
        }
    }
}
