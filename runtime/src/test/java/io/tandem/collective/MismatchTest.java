package io.tandem.collective;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Exchange;
import io.tandem.Plan;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ranks that disagree about a collective get an error, never a wrong result, and can go on. */
class MismatchTest {
    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aBlockOfTheWrongSizeFailsItsReceiverAndNamesBothRanksAndSizes(Setup setup) {
        int[][] sentAndExpected = {
            {24, 16}, {16, 24}, {0, 16}, {16, 0}, {300_000, 16}, {16, 300_000}, {200_000, 300_000}
        };
        setup.run(3, world -> {
            for (int[] sizes : sentAndExpected) {
                for (Form form : Form.values()) {
                    int[] sendCounts = {8, 8, world.rank() == 1 ? sizes[0] : 8};
                    int[] receiveCounts = {8, world.rank() == 2 ? sizes[1] : 8, 8};
                    Runnable exchange =
                            form.prepare(world, on -> on.alltoallv(bytes(sendCounts), bytes(receiveCounts)));
                    if (world.rank() == 2) {
                        assertMismatch(exchange::run, "rank 1", "rank 2", " " + sizes[0], " " + sizes[1]);
                    } else {
                        exchange.run();
                    }
                    assertStillWorks(world);
                }
            }
        });
    }

    @Test
    void aWrongBlockIsNeverReportedAsArrived() {
        Setup.PLAIN.run(2, world -> {
            Exchange exchange = world.ialltoallv(bytes(8, 8), world.rank() == 0 ? bytes(8, 16) : bytes(8, 8));
            List<Integer> arrived = new ArrayList<>();
            if (world.rank() == 0) {
                assertMismatch(() -> exchange.arrivals().forEach(arrived::add), "8", "16");
                assertThat(arrived).doesNotContain(1);
            } else {
                exchange.await();
            }
            assertStillWorks(world);
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aBlockFromAnotherKindOfCollectiveNamesBothCalls(Setup setup) {
        setup.run(2, world -> {
            for (int count : new int[] {0, 1, 20_000}) {
                Span receive = Span.of(new long[2 * count]);
                assertMismatch(
                        () -> {
                            if (world.rank() == 0) {
                                world.allgather(Span.of(new long[count]), receive);
                            } else {
                                world.alltoall(Span.of(new long[2 * count]), receive);
                            }
                        },
                        "rank 0",
                        "rank 1",
                        "allgather",
                        "alltoall");
                assertStillWorks(world);
            }
        });
    }

    @Test
    void ranksThatOnlyGetTheDataSecondHandFailToo() {
        Setup.PLAIN.builder().algorithms("broadcast=binomial").runLocal(4, session -> {
            // Rank 3 gets the data from rank 2.
            Communicator world = session.world();
            long[] data = new long[world.rank() >= 2 ? 3 : 2];
            Arrays.fill(data, world.rank());
            // The failure would reach ranks 0 and 1 too if they were still in the call, so they go first.
            Communicator turns = world.duplicate();
            if (world.rank() >= 2) {
                turns.barrier();
                assertMismatch(() -> world.broadcast(Span.of(data), 0));
            } else {
                world.broadcast(Span.of(data), 0);
                turns.barrier();
                assertThat(data).containsOnly(0);
            }
            assertStillWorks(world);
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void oneRankWithAnotherVectorLengthFailsAnAllreduceEverywhere(Setup setup) {
        // The last pair makes the ranks choose different algorithms.
        int[][] usualAndOdd = {{2, 3}, {2, 0}, {50_000, 50_001}, {2_000, 9_000}};
        setup.run(5, world -> {
            for (int[] lengths : usualAndOdd) {
                for (int odd : new int[] {0, 3}) {
                    Span vector = Span.of(new long[lengths[world.rank() == odd ? 1 : 0]]);
                    assertMismatch(() -> world.allreduce(vector, Reduction.SUM));
                    assertStillWorks(world);
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aBlockThatTheReceiversAlgorithmNeverAsksForFailsItToo(Setup setup) {
        setup.run(5, world -> {
            for (int[] lengths : new int[][] {{2, 50_000}, {50_000, 2}}) {
                Span vector = Span.of(new long[lengths[world.rank() == 3 ? 1 : 0]]);
                assertMismatch(() -> world.allreduce(vector, Reduction.SUM), "of 16 bytes", "of 400000 bytes");
                assertStillWorks(world);
            }
        });
    }

    @Test
    void differentReductionsOrTypesOfOneSizeFail() {
        Setup.PLAIN.run(2, world -> {
            boolean first = world.rank() == 0;
            assertMismatch(() -> world.allreduce(Span.of(new long[1]), first ? Reduction.SUM : Reduction.MAX));
            assertMismatch(() -> world.allreduce(first ? Span.of(new long[1]) : Span.of(new double[1]), Reduction.SUM));
            assertStillWorks(world);
        });
    }

    @Test
    void aPlanThatFailedCanBeStartedAgain() {
        Setup.PLAIN.run(2, world -> {
            long[] sum = {0};
            Plan<Request> plan = world.plan().allreduce(Span.of(sum), Reduction.SUM);
            assertMismatch(world.rank() == 0 ? plan::run : world::barrier, "allreduce", "barrier");

            sum[0] = 4;
            plan.run();
            assertThat(sum).containsExactly(8);
        });
    }

    static void assertStillWorks(Communicator world) {
        long[] ranks = {1};
        world.allreduce(Span.of(ranks), Reduction.SUM);
        assertThat(ranks).containsExactly(world.size());
    }

    static void assertMismatch(ThrowingCallable call, String... words) {
        var failure = assertFails(Reason.MISMATCH, call);
        List.of(words).forEach(failure::hasMessageContaining);
    }

    private static Blocks bytes(int... counts) {
        return Blocks.of(Span.of(new byte[Arrays.stream(counts).sum()]), counts);
    }
}
