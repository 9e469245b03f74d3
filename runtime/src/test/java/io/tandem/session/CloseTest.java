package io.tandem.session;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.TandemException.Reason;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What closing a session means for its own requests and for its peers'. */
@ParameterizedClass
@EnumSource(Links.class)
record CloseTest(Links links) {
    @ParameterizedTest
    @EnumSource(names = {"ARRAY", "POOL"})
    void sendsAlreadyAcceptedAreDelivered(Memory.Kind kind) {
        int[] sizes = {0, 8, 8, 8, 10_000, 100_000, 4 * Samples.LARGE, 8};
        links.run(
                world -> {
                    for (int size : sizes) {
                        try (Memory data = kind.holding(world.session(), Samples.bytes(size))) {
                            world.isend(data.span(), 1, 0);
                        }
                    }
                },
                world -> {
                    awaitGoodbye(world, 0);
                    for (int size : sizes) {
                        byte[] received = new byte[size];
                        world.recv(Span.of(received), 0, 0);
                        assertThat(received).isEqualTo(Samples.bytes(size));
                    }
                });
    }

    @Test
    void closeDoesNotWaitForAPeerWhoseMessagesOutliveIt() {
        Cue closed = new Cue();
        links.run(
                world -> {
                    for (int i = 0; i < 100; i++) {
                        world.isend(Samples.of(i), 1, 0);
                    }
                    world.session().close();
                    closed.give();
                },
                world -> {
                    closed.await();
                    world.isend(Span.of(new byte[4096]), 0, 0)
                            .toFuture()
                            .exceptionally(_ -> Status.EMPTY)
                            .join();
                    for (int i = 0; i < 100; i++) {
                        assertThat(Samples.receive(world, 0, 0)).isEqualTo(i);
                    }
                });
    }

    @Test
    void whatPeersStillAwaitFailsAndTheRestOfTheJobGoesOn() {
        links.run(
                world -> {
                    List<Request> hopeless = List.of(
                            world.irecv(Span.EMPTY, 2, 0),
                            world.issend(Span.EMPTY, 2, 0),
                            world.isend(Span.of(new byte[Samples.LARGE]), 2, 0));
                    world.barrier();
                    assertThat(hopeless)
                            .allSatisfy(request -> assertFails(Reason.PEER_CLOSED, request::await)
                                    .hasMessageContaining("rank 2 has closed"));
                    assertFails(Reason.PEER_CLOSED, () -> world.send(Span.EMPTY, 2, 0));
                    assertFails(Reason.PEER_CLOSED, () -> world.recv(Span.EMPTY, 2, 0));
                    assertFails(Reason.PEER_CLOSED, () -> world.sendrecv(Span.EMPTY, 2, 0, Span.EMPTY, 1, 9));
                    assertFails(Reason.PEER_CLOSED, world::barrier);
                    world.send(Samples.of(3), 1, 0);
                },
                world -> {
                    world.barrier();
                    awaitGoodbye(world, 2);
                    assertFails(Reason.PEER_CLOSED, world::barrier);
                    assertThat(Samples.receive(world, ANY_SOURCE, 0)).isEqualTo(3);
                },
                Communicator::barrier);
    }

    @Test
    void aWildcardFailsOnceEveryOtherRankHasClosed() {
        links.run(
                world -> {
                    assertFails(Reason.PEER_CLOSED, () -> world.recv(Span.EMPTY, ANY_SOURCE, 0));
                    assertFails(Reason.PEER_CLOSED, () -> world.probe(ANY_SOURCE, 0));
                    assertFails(
                            Reason.PEER_CLOSED,
                            () -> world.irecv(Span.EMPTY, ANY_SOURCE, 0).await());

                    Request fromItself = world.irecv(Span.EMPTY, ANY_SOURCE, 0);
                    world.send(Span.EMPTY, 0, 0);
                    assertThat(fromItself.await().source()).isZero();
                },
                _ -> {},
                _ -> {});
    }

    @Test
    void waitingForAnyOfSeveralWildcardsEndsOnceEveryOtherRankHasClosed() {
        links.run(
                world -> {
                    Request[] receives = {world.irecv(Span.EMPTY, ANY_SOURCE, 0), world.irecv(Span.EMPTY, ANY_SOURCE, 1)
                    };
                    assertFails(Reason.PEER_CLOSED, receives[Request.awaitAny(Threads.PATIENCE, receives)]::await);
                },
                _ -> {});
    }

    @Test
    void ranksThatCloseWithSendsToEachOtherBothGetAway() {
        Queue<Request> sends = new ConcurrentLinkedQueue<>();
        links.run(2, world -> {
            sends.add(world.isend(Span.of(new byte[Samples.LARGE]), 1 - world.rank(), 0));
            sends.add(world.issend(Span.EMPTY, world.rank(), 0));
        });
        assertThat(sends).hasSize(4).allSatisfy(send -> assertFails(Reason.PEER_CLOSED, send::test));
    }

    @Test
    void closeEndsOtherThreadsWaitsAndRefusesLaterCalls() throws Exception {
        try (OpenJob job = new OpenJob(links.builder(), 2)) {
            Communicator world = job.world(0);
            CompletableFuture<Status> future = world.irecv(Span.EMPTY, 1, 0).toFuture();
            List<Threads.Started> waiters = Stream.<ThrowingCallable>of(
                            () -> world.recv(Span.EMPTY, 1, 0), () -> world.probe(1, 0), world::barrier)
                    .map(call -> Threads.start(() -> assertFails(Reason.CLOSED, call))
                            .waiting())
                    .toList();

            job.session(0).close();
            for (Threads.Started waiter : waiters) {
                waiter.join();
            }
            assertThatThrownBy(future::join).hasMessageContaining("session is closed");
            assertFails(Reason.CLOSED, () -> world.send(Span.EMPTY, 1, 0));
            assertFails(Reason.CLOSED, () -> world.iprobe(1, 0));
            assertThat(job.session(0).progress()).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ARRAY", "NATIVE"})
    void afterCloseAPendingReceivesBufferIsLeftAlone(Memory.Kind kind) {
        try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2);
                Memory target = kind.zeroed(job.session(1), 100)) {
            Request receive = job.world(1).irecv(target.span(), 0, 0);
            job.session(1).close();
            assertFails(Reason.CLOSED, receive::test);

            job.finish(job.world(0).isend(Span.of(Samples.bytes(100)), 1, 0));
            awaitGoodbye(job.world(0), 1);
            assertThat(target.contents()).containsOnly(0);
        }
    }

    @Test
    void aReceiveThatHasMatchedFinishesDuringClose() {
        byte[] data = Samples.bytes(4 * Samples.LARGE);
        byte[] received = new byte[data.length];
        links.run(world -> world.send(Span.of(data), 1, 0), world -> {
            Request receive = world.mprobe(0, 0).irecv(Span.of(received));
            world.session().close();
            assertThat(receive.test()).isTrue();
            assertThat(received).isEqualTo(data);
        });
    }

    @Test
    void aSpareReceiveCanBeCancelledAfterItsSenderHasClosed() {
        links.run(
                world -> {
                    Request spare = world.irecv(Span.EMPTY, 1, 0);
                    awaitGoodbye(world, 1);
                    assertThat(spare.cancel()).isTrue();
                    assertThat(spare.await().cancelled()).isTrue();
                },
                _ -> {});
    }

    private static void awaitGoodbye(Communicator world, int rank) {
        assertFails(Reason.PEER_CLOSED, () -> world.probe(rank, Integer.MAX_VALUE));
    }
}
