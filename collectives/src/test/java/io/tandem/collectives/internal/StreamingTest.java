package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.collectives.internal.Scenario.Counts;
import io.tandem.collectives.internal.Scenario.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StreamingTest {
    private static final int SIZE = 2 * Steps.WINDOW + 9;

    @Property(tries = 20, seed = "4")
    void lateRanksHoldUpOnlyTheirOwnBlocks(
            @ForAll @IntRange(min = 2, max = 12) int punctual, @ForAll boolean inPlace, @ForAll long seed) {
        Scenario scenario = inPlace
                ? Scenario.of(Kind.ALLTOALLV, SIZE, 2, Option.STREAMING, Option.IN_PLACE)
                : Scenario.of(Kind.ALLTOALLV, SIZE, 2, Option.STREAMING);
        List<Integer> order = new ArrayList<>(IntStream.range(0, SIZE).boxed().toList());
        Collections.shuffle(order, new Random(seed));
        List<Integer> early = order.subList(0, punctual);
        Trial trial = new Trial(scenario, "", seed);

        trial.simulator.arrive(early);

        for (int rank : early) {
            for (int peer : early) {
                assertThat(trial.ranks.get(rank).receive()[peer])
                        .isEqualTo(trial.ranks.get(rank).expected()[peer]);
            }
        }
        trial.simulator.arrive(order.subList(punctual, SIZE));
        trial.verify();
    }

    @Property(tries = 20, seed = "4")
    void aStreamingAlltoallvMeetsAWindowedOne(@ForAll Counts counts, @ForAll boolean inPlace, @ForAll long seed) {
        Scenario windowed = uneven(counts, inPlace ? Set.of(Option.IN_PLACE) : Set.of());
        Scenario streaming =
                uneven(counts, inPlace ? Set.of(Option.IN_PLACE, Option.STREAMING) : Set.of(Option.STREAMING));
        Reference other = new Reference(streaming);
        Random random = new Random(seed);
        Function<Call, Schedule> schedules = Schedule.choosing("");

        new Trial(
                        windowed,
                        seed,
                        call -> schedules.apply(
                                random.nextBoolean()
                                        ? call
                                        : other.rank(call.rank).call()))
                .run()
                .verify();
    }

    @Property(seed = "4")
    void exactlyOneStepFillsEachBlockEvenAnEmptyOne(@ForAll Counts counts, @ForAll boolean inPlace) {
        Scenario scenario =
                uneven(counts, inPlace ? Set.of(Option.IN_PLACE, Option.STREAMING) : Set.of(Option.STREAMING));

        Stream<Region> written = new Trial(scenario, "", 0).steps(3).stream().flatMap(step -> switch (step) {
            case Step.Receive receive -> Stream.of(receive.into());
            case Step.Copy copy -> Stream.of(copy.into());
            default -> Stream.of();
        });

        assertThat(written.filter(region -> region.buffer() == Region.Buffer.RECEIVE)
                        .map(Region::block)
                        .sorted())
                .containsExactlyElementsOf(IntStream.range(0, SIZE).boxed().toList());
    }

    private static Scenario uneven(Counts counts, Set<Option> options) {
        return new Scenario(Kind.ALLTOALLV, Collections.nCopies(SIZE, 0), 0, 2, 8, counts, options);
    }
}
