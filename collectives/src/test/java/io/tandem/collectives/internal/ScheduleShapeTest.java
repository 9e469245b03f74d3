package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.collectives.internal.Scenario.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleShapeTest {
    @ParameterizedTest
    @ValueSource(strings = {"star", "dissemination"})
    void nobodyLeavesABarrierBeforeTheLastArrives(String algorithm) {
        for (int size : new int[] {2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 41}) {
            for (int late = 0; late < size; late++) {
                Trial trial = new Trial(Scenario.of(Kind.BARRIER, size, 0), "barrier=" + algorithm, late);
                List<Integer> others =
                        new ArrayList<>(IntStream.range(0, size).boxed().toList());
                others.remove(Integer.valueOf(late));

                trial.simulator.arrive(others);
                assertThat(others).noneMatch(trial.simulator::hasReceivedAll);

                trial.simulator.arrive(List.of(late));
                trial.verify();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"star", "recursive-doubling", "rabenseifner", "ring"})
    void everyRankAndEveryRunCombinesOperandsInOneOrder(String algorithm) {

        for (int size = 2; size <= 17; size++) {
            Scenario scenario = Scenario.of(Kind.ALLREDUCE, size, 23, Option.COMMUTATIVE);
            Set<String> results = new HashSet<>();
            for (int seed = 0; seed < 3; seed++) {
                new Trial(scenario, seed, Schedule.choosing("allreduce=" + algorithm), NetworkTrafficTest::fingerprint)
                        .run()
                        .ranks
                        .forEach(rank -> results.add(Arrays.toString(rank.receive()[0])));
            }
            assertThat(results).hasSize(1);
        }
    }

    @Test
    void aShortAllreduceOnTwoRanksIsOneSendAndOneReceive() {
        assertThat(new Trial(Scenario.of(Kind.ALLREDUCE, 2, 1), "", 0).steps(1))
                .<Class<?>>map(Step::getClass)
                .containsExactly(Step.Send.class, Step.ReceiveReduce.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 7})
    void aLongAllreduceNeedsNoCopyAndNoScratch(int size) {
        Trial trial = new Trial(Scenario.of(Kind.ALLREDUCE, size, 1 << 16, Option.COMMUTATIVE), "", 0);

        for (int rank = 0; rank < size; rank++) {
            assertThat(trial.schedules.get(rank).scratchBytes()).isZero();
            assertThat(trial.steps(rank)).noneMatch(step -> step instanceof Step.Copy);
        }
    }

    @Test
    void aSmallJobsAlltoallvSendsAllBeforeItWaitsForAnything() {
        Trial trial = new Trial(Scenario.of(Kind.ALLTOALLV, 33, 5), "", 0);
        assertThat(trial.steps(7).subList(0, 32)).allMatch(Step.Send.class::isInstance);
        assertThat(trial.steps(7).get(32)).isInstanceOf(Step.Copy.class);
        assertThat(trial.schedules.get(7).entries())
                .allMatch(entry -> List.of(32).containsAll(entry.after()));
    }

    @Test
    void aPairwiseAlltoallInPlaceSavesOnlyTheBlocksInFlight() {
        Trial trial = new Trial(Scenario.of(Kind.ALLTOALL, 40, 5, Option.IN_PLACE), "alltoall=pairwise", 0);

        assertThat(trial.schedules.getFirst().scratchBytes()).isEqualTo(4 * 5 * Long.BYTES);
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyCallStillSendsMessagesSoThatAMismatchShows(Kind kind) {
        assertThat(messages(new Trial(Scenario.of(kind, 5, 0), "", 0)))
                .isPositive()
                .isEqualTo(messages(new Trial(Scenario.of(kind, 5, 1), "", 0)));
    }

    private static long messages(Trial trial) {
        return IntStream.range(0, trial.ranks.size())
                .mapToObj(trial::steps)
                .flatMap(List::stream)
                .filter(step -> step instanceof Step.Send)
                .count();
    }
}
