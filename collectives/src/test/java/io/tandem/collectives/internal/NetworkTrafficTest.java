package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.collectives.internal.Scenario.Counts;
import io.tandem.collectives.internal.Scenario.Option;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the default algorithms send between hosts. */
class NetworkTrafficTest {
    /** As large as a pipeline's segment. */
    private static final long LARGE_ELEMENT_BYTES = 128 * 1024;

    /** Neither commutative nor associative, so a result spells out the order and the brackets. */
    static long fingerprint(long left, long right) {
        return Long.rotateLeft(left, 7) * 31 + right;
    }

    private record Crossing(int fromHost, int toHost, long bytes) {}

    private static List<List<Integer>> placements() {
        List<List<Integer>> placements = new ArrayList<>();
        for (int hosts : new int[] {2, 3, 4, 7, 8}) {
            for (int each : new int[] {1, 3, 4}) {
                int size = hosts * each;
                placements.add(
                        IntStream.range(0, size).mapToObj(rank -> rank / each).toList());
                placements.add(
                        IntStream.range(0, size).mapToObj(rank -> rank % hosts).toList());
            }
            List<Integer> uneven =
                    new Random(hosts).ints(5L * hosts, 0, hosts).boxed().toList();
            placements.add(uneven);
            placements.add(uneven.stream().sorted().toList());
        }
        return placements;
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"BARRIER", "NEIGHBOR_ALLTOALL"})
    void aLargeCallSendsNoMoreThanItMust(Kind kind) {
        for (List<Integer> hosts : placements()) {
            // Ranks that are not consecutive can combine nothing within their host if rank order matters.
            boolean consecutive = hosts.equals(hosts.stream().sorted().toList());
            for (Set<Option> options : List.of(
                    Set.of(Option.COMMUTATIVE),
                    consecutive ? Set.<Option>of() : Set.of(Option.COMMUTATIVE, Option.IN_PLACE))) {
                Scenario scenario =
                        new Scenario(kind, hosts, rootOf(kind, hosts), 128, LARGE_ELEMENT_BYTES, Counts.EQUAL, options);

                long sent =
                        crossings(scenario).stream().mapToLong(Crossing::bytes).sum();

                assertThat(sent)
                        .as("%s on %s", scenario, hosts)
                        .isEqualTo(leastParts(scenario) * 128 * LARGE_ELEMENT_BYTES);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ALLTOALLV")
    void aSmallCallCrossesTheNetworkInLogarithmicRounds(Kind kind) {
        for (List<Integer> hosts : placements()) {
            int count = new HashSet<>(hosts).size();
            // A host that does not fit the hypercube hands its vector to another, and is handed the result.
            int allowed = 32 - Integer.numberOfLeadingZeros(count - 1) + (Integer.bitCount(count) == 1 ? 0 : 1);
            for (Set<Option> options : List.of(Set.of(Option.COMMUTATIVE), Set.<Option>of())) {
                Scenario scenario = new Scenario(kind, hosts, rootOf(kind, hosts), 1, 8, Counts.EQUAL, options);
                // An exclusive scan first shifts the vectors by one.
                int shift = kind == Kind.SCAN || kind == Kind.EXSCAN ? 1 : 0;

                assertThat(rounds(scenario)).as("%s on %s", scenario, hosts).isBetween(1, allowed + shift);
            }
        }
    }

    @Test
    void aSmallAlltoallSendsOneMessageFromEachHostToEachOther() {
        for (List<Integer> hosts : placements()) {
            int count = new HashSet<>(hosts).size();

            List<Crossing> crossings = crossings(new Scenario(Kind.ALLTOALL, hosts, 0, 4, 8, Counts.EQUAL, Set.of()));

            assertThat(crossings.stream().map(one -> List.of(one.fromHost(), one.toHost())))
                    .doesNotHaveDuplicates()
                    .hasSize(count * (count - 1));
        }
    }

    @Test
    void everyRankAndEveryRunHasTheSameBits() {
        for (List<Integer> hosts : placements()) {
            for (long elementBytes : new long[] {8, 4096, LARGE_ELEMENT_BYTES}) {
                assertThat(Stream.of(0, 1)
                                .flatMap(seed -> sums(hosts, elementBytes, "", seed))
                                .distinct())
                        .hasSize(1);
            }
        }
    }

    @Test
    void flatGivesTheBitsOfOneHostWhereverTheRanksAre() {
        for (List<Integer> hosts : placements()) {
            for (long elementBytes : new long[] {8, 4096, LARGE_ELEMENT_BYTES}) {
                assertThat(sums(hosts, elementBytes, "flat", 0).toList())
                        .isEqualTo(sums(Collections.nCopies(hosts.size(), 0), elementBytes, "", 0)
                                .toList());
            }
        }
    }

    private static Stream<String> sums(List<Integer> hosts, long elementBytes, String forced, int seed) {
        Scenario scenario =
                new Scenario(Kind.ALLREDUCE, hosts, 0, 50, elementBytes, Counts.EQUAL, Set.of(Option.COMMUTATIVE));
        return new Trial(scenario, seed, Schedule.choosing(forced), NetworkTrafficTest::fingerprint)
                .run().ranks.stream().map(rank -> Arrays.toString(rank.receive()[0]));
    }

    private static int rootOf(Kind kind, List<Integer> hosts) {
        return EveryAlgorithmTest.ROOTED.contains(kind) ? hosts.size() / 2 : 0;
    }

    /** A scan's partial result must cross wherever two consecutive ranks are on different hosts. */
    private static long leastParts(Scenario scenario) {
        List<Integer> hosts = scenario.hosts();
        long others = new HashSet<>(hosts).size() - 1L;
        long changes = IntStream.range(1, hosts.size())
                .filter(rank -> !hosts.get(rank).equals(hosts.get(rank - 1)))
                .count();

        return switch (scenario.kind()) {
            case BROADCAST, REDUCE -> others;
            case GATHER, GATHERV, SCATTER, SCATTERV -> strangers(hosts, scenario.root());
            case ALLGATHER, ALLGATHERV, REDUCE_SCATTER -> others * hosts.size();
            case ALLTOALL, ALLTOALLV ->
                IntStream.range(0, hosts.size())
                        .mapToLong(rank -> strangers(hosts, rank))
                        .sum();

            case ALLREDUCE -> 2 * others;

            default -> changes;
        };
    }

    private static long strangers(List<Integer> hosts, int rank) {
        return hosts.size() - (long) Collections.frequency(hosts, hosts.get(rank));
    }

    private static List<Crossing> crossings(Scenario scenario) {
        Trial trial = new Trial(scenario, "", 0).run();
        trial.verify();
        List<Integer> hosts = scenario.hosts();
        List<Crossing> crossings = new ArrayList<>();
        for (int rank = 0; rank < hosts.size(); rank++) {
            for (Step step : trial.steps(rank)) {
                if (step instanceof Step.Send(int peer, Region from)
                        && !hosts.get(peer).equals(hosts.get(rank))) {
                    crossings.add(new Crossing(hosts.get(rank), hosts.get(peer), from.length()));
                }
            }
        }
        return crossings;
    }

    /** Returns the most crossings that follow one from another, if sends never wait and each receive does, as in the lane. */
    private static int rounds(Scenario scenario) {
        Trial trial = new Trial(scenario, "", 0);
        List<Integer> hosts = scenario.hosts();
        List<Queue<Step>> left = IntStream.range(0, hosts.size())
                .<Queue<Step>>mapToObj(rank -> new ArrayDeque<>(trial.steps(rank)))
                .toList();
        Map<List<Integer>, Queue<Integer>> underWay = new HashMap<>();
        int[] clocks = new int[hosts.size()];
        for (boolean moved = true; moved; ) {
            moved = false;
            for (int rank = 0; rank < hosts.size(); rank++) {
                Step step = left.get(rank).peek();
                int source = step instanceof Step.Receive one
                        ? one.peer()
                        : step instanceof Step.ReceiveReduce other ? other.peer() : -1;
                Queue<Integer> arrivals = underWay.get(List.of(source, rank));
                if (step == null || (source >= 0 && (arrivals == null || arrivals.isEmpty()))) {
                    continue;
                }
                if (step instanceof Step.Send send) {
                    underWay.computeIfAbsent(List.of(rank, send.peer()), _ -> new ArrayDeque<>())
                            .add(clocks[rank] + (hosts.get(rank).equals(hosts.get(send.peer())) ? 0 : 1));
                } else if (source >= 0) {
                    clocks[rank] = Math.max(clocks[rank], arrivals.remove());
                }
                left.get(rank).remove();
                moved = true;
            }
        }
        assertThat(left).as("the steps that wait for ever in the lane").allMatch(Queue::isEmpty);
        return Arrays.stream(clocks).max().orElseThrow();
    }
}
