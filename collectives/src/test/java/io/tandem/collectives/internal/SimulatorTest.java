package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.collectives.internal.Scenario.Option;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Shows that the simulator notices the faults that it is there to find. */
class SimulatorTest {
    private final Function<Call, Schedule> schedules = Schedule.choosing("allreduce=recursive-doubling");

    @Test
    void missingDependenciesGiveAWrongResult() {
        Trial trial =
                altered(Scenario.of(Kind.ALLREDUCE, 8, 3), (entry, _) -> new Schedule.Entry(entry.step(), List.of()));

        assertThatThrownBy(trial::verify).hasMessageContaining("has a wrong result");
    }

    @Test
    void aReceiveThatWaitsForItsOwnSendGetsStuck() {
        Trial trial = altered(
                Scenario.of(Kind.ALLREDUCE, 2, 3),
                (entry, index) -> new Schedule.Entry(entry.step(), index == 0 ? List.of() : List.of(index - 1)));

        assertThatThrownBy(trial::verify).hasMessageContaining("is stuck");
    }

    @Test
    void swappedOperandsMatterUnlessTheOperationIsCommutative() {
        Alteration swap = (entry, _) ->
                entry.step() instanceof Step.ReceiveReduce(int peer, Region operand, Region result, boolean peerIsLeft)
                        ? new Schedule.Entry(new Step.ReceiveReduce(peer, operand, result, !peerIsLeft), entry.after())
                        : entry;

        altered(Scenario.of(Kind.ALLREDUCE, 4, 3, Option.COMMUTATIVE), swap).verify();
        assertThatThrownBy(altered(Scenario.of(Kind.ALLREDUCE, 4, 3), swap)::verify)
                .hasMessageContaining("has a wrong result");
    }

    private interface Alteration {
        Schedule.Entry apply(Schedule.Entry entry, int index);
    }

    private Trial altered(Scenario scenario, Alteration alteration) {
        Function<Call, Schedule> build = call -> {
            Schedule schedule = schedules.apply(call);
            List<Schedule.Entry> entries = IntStream.range(0, schedule.entries().size())
                    .mapToObj(index -> alteration.apply(schedule.entries().get(index), index))
                    .toList();
            return new Schedule(schedule.algorithm(), entries, schedule.scratchBytes());
        };
        return new Trial(scenario, 1, build).run();
    }
}
