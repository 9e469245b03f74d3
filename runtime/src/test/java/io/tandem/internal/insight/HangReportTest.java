package io.tandem.internal.insight;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.internal.engine.Needs;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class HangReportTest {
    private static final RankState COMPUTING = RankState.doing("computing at Main.java:3");

    @Test
    void aLongRingIsOneEntryAndItsCycleIsShortened() {
        assertThat(HangReport.of(ring(100, 0, ""), ring(100, 0, ""), 100).text().lines())
                .hasSize(4)
                .contains("  ranks 0-99:")
                .anyMatch(line -> line.contains("ssend to rank (own + 1)"))
                .anyMatch(line -> line.endsWith("through 92 more to rank 99, which waits for rank 0"));
    }

    @Test
    void ranksThatMovedDataBetweenTheLooksAreNotDeadlocked() {
        assertThat(HangReport.of(ring(2, 0, ""), ring(2, 8, ""), 2).text()).doesNotContain("deadlock");
    }

    @Test
    void aChainThatEndsAtAComputingRankIsNoDeadlock() {
        SortedMap<Integer, RankState> chain = ring(3, 0, "");
        chain.put(2, COMPUTING);
        assertThat(HangReport.of(chain, chain, 3).text())
                .contains("rank 2:\n    computing at Main.java:3")
                .doesNotContain("deadlock");
    }

    @Test
    void aCycleThatAComputingThreadCouldBreakIsShownButNotCalledADeadlock() {
        assertThat(HangReport.of(ring(2, 0, "computing at Main.java:3"), ring(2, 0, "computing at Main.java:4"), 2)
                        .text())
                .contains("computing at Main.java:4", "unless a computing thread steps in, rank 0 waits for rank 1")
                .doesNotContain("deadlock");
    }

    @Test
    void ofTwoOpenSessionsTheOneThatWaitsIsReported() {
        RankState waiting = sending(1, 0, "");
        assertThat(HangReport.stateIn(COMPUTING.encode() + "\n" + waiting.encode()))
                .isEqualTo(waiting);
    }

    @Test
    void aRankThatCouldNotAnswerIsQuoted() {
        assertThat(HangReport.stateIn("could not answer: boom").activity()).isEqualTo("could not answer: boom");
    }

    private static SortedMap<Integer, RankState> ring(int size, long bytesMoved, String activity) {
        SortedMap<Integer, RankState> states = new TreeMap<>();
        for (int rank = 0; rank < size; rank++) {
            states.put(rank, sending((rank + 1) % size, bytesMoved, activity));
        }
        return states;
    }

    private static RankState sending(int peer, long bytesMoved, String activity) {
        RankState.Wait wait = new RankState.Wait(
                "sender", "ssend to rank " + peer + " with tag 5 on world", "Main.java:8", Needs.rank(peer), 0);
        return new RankState(bytesMoved, activity, List.of(wait), List.of(), List.of(), "");
    }
}
