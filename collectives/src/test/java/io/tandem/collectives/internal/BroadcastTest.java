package io.tandem.collectives.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.collectives.internal.Scenario.Counts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BroadcastTest {
    private static final long SEGMENT_BYTES = 128 * 1024;

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 8})
    void aLargeOneEntersEachHostOnceAndLeavesItAtMostOnce(int root) {
        List<Integer> hosts = List.of(7, 3, 7, 9, 3, 3, 7, 9, 5, 7);
        Scenario scenario = new Scenario(Kind.BROADCAST, hosts, root, 2048, SEGMENT_BYTES, Counts.EQUAL, Set.of());
        long bytes = 2048 * SEGMENT_BYTES;
        Trial trial = new Trial(scenario, "", root).run();
        trial.verify();

        Map<Integer, Long> entering = new HashMap<>();
        Map<Integer, Long> leaving = new HashMap<>();
        for (int rank = 0; rank < hosts.size(); rank++) {
            for (Step step : trial.steps(rank)) {
                if (step instanceof Step.Send(int peer, Region from)
                        && !hosts.get(peer).equals(hosts.get(rank))) {
                    entering.merge(hosts.get(peer), from.length(), Long::sum);
                    leaving.merge(hosts.get(rank), from.length(), Long::sum);
                    assertThat(from.length()).isLessThan(bytes / 100);
                }
            }
        }
        assertThat(entering).doesNotContainKey(hosts.get(root));
        assertThat(entering.values()).containsExactly(bytes, bytes, bytes);
        assertThat(leaving.values()).containsExactly(bytes, bytes, bytes);
        assertThat(trial.simulator.mostSendsInFlight()).isGreaterThan(3);
    }

    @Test
    void reachesThreeOtherHostsInLittleMoreThanTheTimeOfOneSend() {
        double oneSend = modelledSeconds(2, "");

        assertThat(modelledSeconds(4, "")).isBetween(oneSend, 1.05 * oneSend);
        assertThat(modelledSeconds(4, "broadcast=binomial")).isGreaterThan(1.9 * oneSend);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "broadcast=pipelined"})
    void twoRanksNeedOneMessage(String forced) {
        Scenario scenario = new Scenario(Kind.BROADCAST, List.of(0, 1), 0, 2048, SEGMENT_BYTES, Counts.EQUAL, Set.of());

        assertThat(new Trial(scenario, forced, 0).steps(0)).hasSize(1);
    }

    @Test
    void aTerabyteNeedsNoMoreStepsThanAGigabyte() {
        assertThat(stepsOfAMiddleHost(1L << 40))
                .isEqualTo(stepsOfAMiddleHost(1L << 30))
                .isBetween(100, 2000);
    }

    @Test
    void theLastSegmentMayBeShort() {
        Scenario scenario = new Scenario(Kind.BROADCAST, List.of(0, 1, 2), 2, 1000, 1024, Counts.EQUAL, Set.of());
        Trial trial = new Trial(scenario, "", 0).run();

        trial.verify();
        assertThat(trial.algorithm()).isEqualTo("pipelined");
    }

    /**
     * Plays a broadcast of 256 MiB on hosts whose 2 Gbit/s links carry one message at a time, each after a handshake of
     * a millisecond. With root 0 data flows only to higher ranks, so one pass in rank order finds every time.
     */
    private static double modelledSeconds(int hosts, String forced) {
        List<Integer> ranks = IntStream.range(0, hosts).boxed().toList();
        Trial trial = new Trial(
                new Scenario(Kind.BROADCAST, ranks, 0, 2048, SEGMENT_BYTES, Counts.EQUAL, Set.of()), forced, 0);
        List<ArrayDeque<Double>> arrivals =
                ranks.stream().map(_ -> new ArrayDeque<Double>()).toList();
        double end = 0;
        for (int rank : ranks) {
            List<Double> finished = new ArrayList<>();
            double linkFree = 0;
            for (Schedule.Entry entry : trial.schedules.get(rank).entries()) {
                double start =
                        entry.after().stream().mapToDouble(finished::get).max().orElse(0);
                if (entry.step() instanceof Step.Send(int peer, Region from)) {
                    linkFree = Math.max(linkFree, start + 1e-3) + from.length() * 8 / 2e9;
                    arrivals.get(peer).add(linkFree);
                    finished.add(linkFree);
                } else {
                    finished.add(Math.max(start, arrivals.get(rank).remove()));
                }
            }
            end = Math.max(end, Collections.max(finished));
        }
        return end;
    }

    private static int stepsOfAMiddleHost(long bytes) {
        Scenario scenario = new Scenario(Kind.BROADCAST, List.of(0, 1, 2, 3), 0, 1, bytes, Counts.EQUAL, Set.of());
        return Schedule.choosing("")
                .apply(new Reference(scenario).rank(1).call())
                .entries()
                .size();
    }
}
