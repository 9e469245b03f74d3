package io.tandem.progress;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Graph;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.Window.Lock;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What an interrupt does to each kind of call. It never harms a link. */
@ParameterizedClass
@MethodSource("io.tandem.session.Links#withEveryPolicy")
record InterruptTest(Links links, Policy policy) {
    @Test
    void itEndsAnAwaitAndLeavesTheRequestPending() throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            long[] value = {0};
            Request receive = job.world(1).irecv(Span.of(value), 0, 0);
            assertInterruptible(receive::await);
            assertInterruptible(() -> Request.awaitAll(receive));
            assertInterruptible(() -> Request.awaitAny(Threads.PATIENCE, receive));

            job.world(0).send(Samples.of(6), 1, 0);
            receive.await();
            assertThat(value).containsExactly(6);
        }
    }

    @Test
    void itCancelsAnUnmatchedReceiveOrProbeWhichThenTakesNoMessage() throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            long[] value = {0};
            assertInterruptible(() -> job.world(1).recv(Span.of(value), 0, 0));
            assertInterruptible(() -> job.world(1).mprobe(ANY_SOURCE, 0));

            job.world(0).send(Samples.of(6), 1, 0);
            assertThat(Samples.receive(job.world(1), 0, 0)).isEqualTo(6);
            assertThat(value).containsExactly(0);
        }
    }

    /** The small one has sent its data when it waits, and the large one only an offer. */
    @Test
    void itEndsACollectiveWhosePeerHasNotComeAndTheCommunicatorGoesOn() throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            Communicator early = job.world(0);
            Communicator late = job.world(1);
            for (int length : new int[] {1, Samples.LARGE / Long.BYTES}) {
                long[] givenUp = new long[length];
                assertInterruptible(() -> early.allreduce(Span.of(givenUp), Reduction.SUM));
                Arrays.fill(givenUp, -1);
                // The news lies before this message on the link.
                early.send(Samples.of(6), 1, 0);
                Samples.receive(late, 0, 0);
                assertThatThrownBy(() -> late.allreduce(Span.of(new long[length]), Reduction.SUM))
                        .hasFieldOrPropertyWithValue("reason", Reason.PEER_INTERRUPTED)
                        .hasMessage("rank 1: allreduce on world failed: rank 0 gave it up: its thread was interrupted");
                Threads.Started other = Threads.start(() -> late.allreduce(2L, Reduction.SUM));
                assertThat(early.allreduce(3L, Reduction.SUM)).isEqualTo(5);
                other.join();
                assertThat(Arrays.stream(givenUp).allMatch(value -> value == -1))
                        .isTrue();
            }
        }
    }

    @Test
    void itFreesTheOtherRanksThatWaitInAPlannedCollective() throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 3)) {
            Threads.Started other = Threads.start(() -> assertFails(Reason.PEER_INTERRUPTED, job.world(1)::barrier));
            assertInterruptible(job.world(0).plan().barrier()::run);
            other.join();
        }
    }

    @Test
    void aStormOfThemGivesNoCollectiveAWrongResult() {
        links.under(policy).runLocal(3, session -> {
            for (int round = 0; round < 40; round++) {
                long[] sums = new long[1 + round % 4 * 5000];
                Arrays.fill(sums, round);
                if (round % 5 == session.rank()) {
                    Thread.currentThread().interrupt();
                }
                try {
                    session.world().allreduce(Span.of(sums), Reduction.SUM);
                    assertThat(Arrays.stream(sums).distinct()).containsExactly(3L * round);
                } catch (TandemException e) {
                    assertThat(round % 5).isLessThan(3);
                    assertThat(e.reason())
                            .isEqualTo(Thread.interrupted() ? Reason.INTERRUPTED : Reason.PEER_INTERRUPTED);
                }
                Thread.interrupted();
            }
        });
    }

    @Test
    void itLeavesTheRanksOfAShuffleInStep() {
        links.under(policy).runLocal(3, session -> {
            Communicator world = session.world();
            for (int round = 0; round < 20; round++) {
                long[] keys = new long[3 + round % 2 * 30_000];
                Arrays.fill(keys, round);
                if (round % 3 == world.rank()) {
                    Thread.currentThread().interrupt();
                }
                try {
                    assertThat(world.shuffle(Blocks.even(Span.of(keys), 3), long[]::new)
                                    .values())
                            .isEqualTo(keys);
                } catch (TandemException e) {
                    assertThat(e.reason())
                            .isEqualTo(Thread.interrupted() ? Reason.INTERRUPTED : Reason.PEER_INTERRUPTED);
                }
                Thread.interrupted();
                assertThat(world.allreduce(round, Reduction.SUM)).isEqualTo(3 * round);
            }
        });
    }

    @Test
    void itDoesNotEndTheMakingOfAGraph() {
        links.under(policy).runLocal(2, session -> {
            Communicator world = session.world();
            int[] other = {1 - world.rank()};
            Thread.currentThread().interrupt();
            for (Graph graph : List.of(
                    Graph.sendingTo(world, other),
                    Graph.adjacent(world, other, other),
                    Graph.create(world, new int[][] {{1}, {0}}).orElseThrow())) {
                assertThat(graph.sources()).isEqualTo(other);
            }
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void anyOtherBlockingCallFinishesAndKeepsTheFlag() {
        byte[] data = Samples.bytes(Samples.LARGE);
        links.under(policy).runLocal(2, session -> {
            Communicator world = session.world();
            byte[] received = new byte[data.length];
            if (world.rank() == 0) {
                Thread.currentThread().interrupt();
                world.ssend(Span.of(data), 1, 0);
            } else {
                world.probe(0, 0);
                Thread.currentThread().interrupt();
                world.recv(Span.of(received), 0, 0);
                assertThat(received).isEqualTo(data);
            }
            WhoMovesDataTest.exchange(session, 1);
            try (Window window = world.allocateWindow(ElementType.BYTE, data.length)) {
                window.lock(Lock.EXCLUSIVE, 0);
                window.put(Span.of(data), Target.at(0, 0));
                window.unlock(0);
            }
            session.close();
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void aStormOfThemLosesNoMessage() throws Exception {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            int count = 60;
            Threads.Started sender = Threads.start(() -> {
                for (int i = 0; i < count; i++) {
                    job.world(0).send(Span.of(Samples.bytes(5000 * i)), 1, 0);
                }
            });
            Threads.Started receiver = Threads.start(() -> {
                for (int i = 0; i < count; i++) {
                    byte[] received = new byte[5000 * i];
                    receiveDespiteInterrupts(job.world(1), Span.of(received));
                    assertThat(received).isEqualTo(Samples.bytes(received.length));
                }
            });
            Threads.until("the receiver is done", () -> {
                sender.thread().interrupt();
                receiver.thread().interrupt();
                return receiver.outcome().isDone();
            });
            receiver.join();
            sender.join();
        }
    }

    private static void receiveDespiteInterrupts(Communicator world, Span into) {
        while (true) {
            try {
                world.recv(into, 0, 0);
                return;
            } catch (TandemException e) {
                assertThat(e.reason()).isEqualTo(Reason.INTERRUPTED);
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }

    private static void assertInterruptible(ThrowingCallable call) throws Exception {
        Threads.Started waiter = Threads.start(() -> {
                    assertFails(Reason.INTERRUPTED, call);
                    assertThat(Thread.interrupted()).isTrue();
                })
                .waiting();
        Threads.until(
                "it has stopped spinning",
                () -> Stream.of(waiter.thread().getStackTrace())
                        .anyMatch(frame -> Set.of("sleep", "parkNanos").contains(frame.getMethodName())));
        waiter.thread().interrupt();
        waiter.join();
    }
}
