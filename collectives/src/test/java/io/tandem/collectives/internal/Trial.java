package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** A scenario's schedules, loaded into a simulator. */
final class Trial {
    final List<Reference.Rank> ranks;
    final List<Schedule> schedules;
    final Simulator simulator;
    private final Scenario scenario;

    Trial(Scenario scenario, String forced, long seed) {
        this(scenario, seed, Schedule.choosing(forced));
    }

    Trial(Scenario scenario, long seed, Function<Call, Schedule> build) {
        this(scenario, seed, build, new Reference(scenario)::combine);
    }

    Trial(Scenario scenario, long seed, Function<Call, Schedule> build, LongBinaryOperator operation) {
        this.scenario = scenario;
        ranks = IntStream.range(0, scenario.size())
                .mapToObj(new Reference(scenario)::rank)
                .toList();
        schedules = ranks.stream().map(Reference.Rank::call).map(build).toList();
        List<Memory> memories = new ArrayList<>();
        for (int rank = 0; rank < ranks.size(); rank++) {
            long[] scratch = new long[Math.toIntExact(schedules.get(rank).scratchBytes() / scenario.elementBytes())];
            memories.add(new Memory(
                    scenario.elementBytes(),
                    ranks.get(rank).send(),
                    ranks.get(rank).receive(),
                    scratch));
        }
        simulator = new Simulator(schedules, memories, operation, seed);
    }

    Trial run() {
        simulator.arrive(IntStream.range(0, ranks.size()).boxed().toList());
        return this;
    }

    /** Checks that every rank has finished, by the same algorithm, with the reference's result. */
    void verify() {
        for (int rank = 0; rank < ranks.size(); rank++) {
            check(simulator.hasFinished(rank), rank, "is stuck");
            check(schedules.get(rank).algorithm().equals(algorithm()), rank, "chose another algorithm");
            long[][] expected = ranks.get(rank).expected();
            for (int block = 0; block < expected.length; block++) {
                long[] actual = Arrays.copyOf(ranks.get(rank).receive()[block], expected[block].length);
                check(Arrays.equals(actual, expected[block]), rank, "has a wrong result");
            }
        }
    }

    String algorithm() {
        return schedules.getFirst().algorithm();
    }

    List<Step> steps(int rank) {
        return schedules.get(rank).entries().stream().map(Schedule.Entry::step).toList();
    }

    private void check(boolean holds, int rank, String fault) {
        if (!holds) {
            throw new AssertionError("rank " + rank + " " + fault + " in " + algorithm() + " " + scenario);
        }
    }
}
