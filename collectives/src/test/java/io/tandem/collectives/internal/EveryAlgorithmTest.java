package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.collectives.internal.Scenario.Counts;
import io.tandem.collectives.internal.Scenario.Option;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class EveryAlgorithmTest {
    static final Set<Kind> ROOTED =
            Set.of(Kind.BROADCAST, Kind.GATHER, Kind.GATHERV, Kind.SCATTER, Kind.SCATTERV, Kind.REDUCE);
    private static final Set<Kind> REDUCTIONS =
            Set.of(Kind.REDUCE, Kind.ALLREDUCE, Kind.REDUCE_SCATTER, Kind.SCAN, Kind.EXSCAN);
    private static final Set<Kind> UNEVEN = Set.of(
            Kind.GATHERV, Kind.SCATTERV, Kind.ALLGATHERV, Kind.ALLTOALLV, Kind.NEIGHBOR_ALLTOALL, Kind.REDUCE_SCATTER);

    /** As large as a broadcast's segment, so that a few elements cross every threshold. */
    private static final long LARGE_ELEMENT_BYTES = 128 * 1024;

    static Stream<Arguments> algorithms() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Algorithms.choices(kind).stream().map(choice -> Arguments.of(kind, choice.name())));
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void matchesTheReferenceOnOneToSeventeenRanks(Kind kind, String algorithm) {
        long seed = 0;
        Set<String> used = new HashSet<>();
        for (int size = 1; size <= 17; size++) {
            for (int count : new int[] {0, 1, 19}) {
                for (Scenario scenario : variants(kind, size, count, LARGE_ELEMENT_BYTES)) {
                    Trial trial = new Trial(scenario, kind + "=" + algorithm, seed++).run();
                    trial.verify();
                    used.add(trial.algorithm());
                }
            }
        }
        assertThat(used).contains(algorithm);
    }

    @ParameterizedTest
    @EnumSource
    void theDefaultMatchesTheReferenceOnEachSideOfEveryThreshold(Kind kind) {
        long seed = 0;
        for (int size : new int[] {1, 2, 3, 8, 9, 12}) {
            for (long elementBytes : new long[] {8, 64, 2048, LARGE_ELEMENT_BYTES}) {
                for (Scenario scenario : variants(kind, size, 13, elementBytes)) {
                    new Trial(scenario, "", seed++).run().verify();
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    @Tag("long")
    void matchesTheReferenceOn672RanksWithBoundedMessagesInFlight(Kind kind, String algorithm) {
        boolean needsEqualParts = kind == Kind.REDUCE_SCATTER
                && Set.of("recursive-doubling", "leaders").contains(algorithm);
        Counts counts = UNEVEN.contains(kind) && !needsEqualParts ? Counts.SKEWED : Counts.EQUAL;
        int count = kind == Kind.BROADCAST ? 40 : kind == Kind.REDUCE || kind == Kind.ALLREDUCE ? 700 : 1;
        Set<Option> options = Set.of("ring", "pipelined").contains(algorithm) ? Set.of(Option.COMMUTATIVE) : Set.of();
        int root = ROOTED.contains(kind) ? 333 : 0;
        Scenario scenario = new Scenario(kind, hosts(672, 28), root, count, LARGE_ELEMENT_BYTES, counts, options);

        Trial trial = new Trial(scenario, kind + "=" + algorithm, 672).run();

        trial.verify();
        assertThat(trial.algorithm()).isEqualTo(algorithm);
        assertThat(trial.simulator.mostSendsInFlight()).isBetween(1, Steps.WINDOW);
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void matchesTheReferenceInEveryVariantWhenRanksOutnumberTheWindow(Kind kind, String algorithm) {
        long seed = 0;
        for (int count : new int[] {0, 2}) {
            for (Scenario scenario : variants(kind, Steps.WINDOW + 9, count, LARGE_ELEMENT_BYTES)) {
                new Trial(scenario, kind + "=" + algorithm, seed++).run().verify();
            }
        }
    }

    private static List<Scenario> variants(Kind kind, int size, int count, long elementBytes) {
        List<Integer> roots = !ROOTED.contains(kind)
                ? List.of(0)
                : size <= 9 ? IntStream.range(0, size).boxed().toList() : List.of(0, size / 2, size - 1);
        List<Set<Option>> optionSets = new ArrayList<>(List.of(Set.of(), Set.of(Option.IN_PLACE)));
        if (REDUCTIONS.contains(kind) || kind == Kind.ALLTOALL || kind == Kind.ALLTOALLV) {
            Option extra = REDUCTIONS.contains(kind) ? Option.COMMUTATIVE : Option.STREAMING;
            optionSets.addAll(List.of(Set.of(extra), Set.of(extra, Option.IN_PLACE)));
        }
        List<Scenario> scenarios = new ArrayList<>();
        for (int root : roots) {
            for (Counts counts : UNEVEN.contains(kind) ? List.of(Counts.values()) : List.of(Counts.EQUAL)) {
                for (Set<Option> options : optionSets) {
                    List<Integer> hosts = placement(size, size + count + scenarios.size());
                    scenarios.add(new Scenario(kind, hosts, root, count, elementBytes, counts, options));
                }
            }
        }
        return scenarios;
    }

    /** Cycles through one host, hosts in turn, a host for each rank, and uneven hosts with and without gaps. */
    private static List<Integer> placement(int size, int variant) {
        Random random = new Random(variant);
        return switch (variant % 5) {
            case 0 -> hosts(size, 1);
            case 1 -> hosts(size, 2 + random.nextInt(4));
            case 2 -> hosts(size, size);
            case 3 -> random.ints(size, 0, 1 + size / 2).boxed().toList();
            default -> random.ints(size, 0, 4).sorted().boxed().toList();
        };
    }

    /** Deals ranks to hosts in turn, so that those of one host are not adjacent. */
    private static List<Integer> hosts(int size, int hosts) {
        return IntStream.range(0, size).mapToObj(rank -> 1000 + rank % hosts).toList();
    }
}
