package io.tandem.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Reduction;
import io.tandem.Span;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(QuietLeftovers.class)
class SimulationTest {
    private static final long FIRST_SEED = Long.getLong("simulation.first", 0);
    private static final long SEEDS = Long.getLong("simulation.seeds", 300);
    private static final long SEEDS_PER_REPORT = 10_000;

    @Test
    void randomProgramsLoseNothing() {
        forEachSeed(SimulationTest::run);
    }

    @Test
    void survivorsAgreeAndGetNoWrongResultWhereverRanksDie() {
        forEachSeed(seed -> replayable(seed, () -> {
            new Ordeal(seed).run();
            return 0;
        }));
    }

    @ParameterizedTest
    @EnumSource
    @Tag("long")
    void aRankMayDieAtEveryStepOfACollectiveAndOfTheAgreementAfterIt(CollectiveStep.Kind kind) {
        int deaths = 0;
        for (int seed = 0; seed < 12; seed++) {
            for (int victim = 0; victim < new Ordeal(seed, kind).cluster().size(); victim++) {
                boolean died = true;
                for (int step = 0; died; step++) {
                    Ordeal ordeal = new Ordeal(seed, kind);
                    ordeal.cluster().killAfter(victim, step);
                    ordeal.run();
                    died = ordeal.cluster().isDead(victim);
                    deaths += died ? 1 : 0;
                }
            }
        }
        assertThat(deaths).isGreaterThan(500);
    }

    @Test
    void aLargeJobLinksOnlyTheRanksThatTalk() {
        ringAndAllreduce(100);
    }

    @Test
    @Tag("long")
    void fourThousandRanksOpenAndRunARingAndAnAllreduce() {
        ringAndAllreduce(4096);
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
        for (long seed = 0; seed < 80; seed++) {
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
        return replayable(seed, () -> new Simulation(seed).run());
    }

    private static void ringAndAllreduce(int size) {
        Cluster cluster = new Cluster(size, Conditions.CALM, new Dice(0), apart -> Integer.bitCount(apart) == 1);
        cluster.run(Map.of(), session -> {
            long[] value = {session.rank()};
            session.world()
                    .sendrecvInPlace(
                            Span.of(value), (session.rank() + 3) % size, 0, (session.rank() + size - 3) % size, 0);
            assertThat(value[0]).isEqualTo((session.rank() + size - 3) % size);
            session.world().allreduce(Span.of(value), Reduction.SUM);
            assertThat(value[0]).isEqualTo(size * (size - 1L) / 2);
        });
        assertThat(IntStream.range(0, size)
                        .map(rank -> cluster.network(rank).linkCount())
                        .max()
                        .orElseThrow())
                .isLessThan(32);
    }

    private static void forEachSeed(LongConsumer test) {
        for (long done = 1; done <= SEEDS; done++) {
            test.accept(FIRST_SEED + done - 1);
            if (done % SEEDS_PER_REPORT == 0) {
                System.out.println(done + " seeds have passed");
            }
        }
    }

    private static long replayable(long seed, LongSupplier run) {
        try {
            return run.getAsLong();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "replay with -Dsimulation.first=" + seed + " -Dsimulation.seeds=1: " + e.getMessage(), e);
        }
    }
}
