package io.tandem.message;

import static io.tandem.PointToPoint.NULL_RANK;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Waiting, testing and cancelling. A rank's messages to itself decide when each request is done. */
class RequestTest {
    private final Session session = Tandem.open();
    private final Communicator world = session.world();
    private final long[] values = new long[3];

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aRequestIsPendingUntilItsMessageComesAndThenStaysDone() {
        Request receive = receive(0);
        assertThat(receive.test()).isFalse();
        assertThatIllegalStateException().isThrownBy(receive::status).withMessageContaining("pending");

        send(0);
        Threads.until("test alone has finished it", receive::test);
        assertThat(List.of(receive.status(), receive.await(), receive.await(Duration.ZERO)))
                .containsOnly(new Status(0, 0, 8, false));
        assertThat(values[0]).isEqualTo(10);
    }

    @Test
    void anySomeAndAllReportExactlyThoseThatAreDone() {
        Request[] receives = {receive(0), receive(1), receive(2)};
        assertThat(Request.testAny(receives)).isEqualTo(-1);
        assertThat(Request.testSome(receives)).isEmpty();

        send(2);
        assertThat(Request.awaitAny(receives)).isEqualTo(2);
        assertThat(Request.awaitSome(receives)).containsExactly(2);
        send(1);
        Threads.until("testSome has finished two", () -> Request.testSome(receives).length == 2);
        assertThat(Request.awaitSome(Duration.ZERO, receives)).containsExactly(1, 2);
        assertThat(Request.testAny(receives)).isEqualTo(1);
        assertThat(Request.testAll(receives)).isFalse();

        send(0);
        Threads.until("testAll has finished all", () -> Request.testAll(receives));
        assertThat(values).containsExactly(10, 11, 12);
    }

    @Test
    void waitingForNoRequestsReturnsAtOnce() {
        Request.awaitAll();
        assertThat(Request.awaitAny()).isEqualTo(-1);
        assertThat(Request.awaitSome()).isEmpty();
        assertThat(Request.testAll()).isTrue();
        assertThat(Request.testAny()).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 0, 1, 5_000_000})
    void afterItsDeadlineARequestIsPendingAndStillOwnsItsBuffer(long nanos) {
        Duration timeout = Duration.ofNanos(nanos);
        Request receive = receive(1);
        long startNs = System.nanoTime();
        assertFails(Reason.TIMED_OUT, () -> receive.await(timeout)).hasMessageContainingAll("irecv", "tag 1", "world");
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(nanos);
        assertFails(Reason.TIMED_OUT, () -> Request.awaitAll(timeout, receive));
        assertFails(Reason.TIMED_OUT, () -> Request.awaitAny(timeout, receive));
        assertFails(Reason.TIMED_OUT, () -> Request.awaitSome(timeout, receive));

        send(1);
        receive.await(Duration.ofSeconds(Long.MAX_VALUE));
        assertThat(values[1]).isEqualTo(11);
    }

    @OverEveryLink
    void aDeadlinePassesOnALinkThatStaysSilent(Links links) {
        links.run(2, ranks -> {
            Request receive = ranks.irecv(Span.EMPTY, 1 - ranks.rank(), 0);
            for (long micros : new long[] {0, 300, 2_500, 10_000}) {
                assertFails(Reason.TIMED_OUT, () -> receive.await(Duration.ofNanos(1000 * micros)));
            }
            ranks.barrier();
            ranks.send(Span.EMPTY, 1 - ranks.rank(), 0);
            receive.await();
        });
    }

    @Test
    void awaitAllThrowsAFailureOnlyWhenAllAreDone() {
        Request[] receives = {world.irecv(Span.EMPTY, 0, 0), receive(1)};
        send(0);
        assertFails(Reason.TRUNCATED, receives[0]::await);
        assertThat(Request.awaitAny(receives)).isZero();
        assertThat(Request.testAll(receives)).isFalse();
        assertFails(Reason.TIMED_OUT, () -> Request.awaitAll(Duration.ZERO, receives));

        send(1);
        assertFails(Reason.TRUNCATED, () -> Request.awaitAll(receives));
        assertFails(Reason.TRUNCATED, receives[0]::test);
        assertThat(receives[0].status().bytes()).isEqualTo(8);
        assertThat(values[1]).isEqualTo(11);
    }

    @Test
    void aCancelledReceiveLeavesItsBufferAndItsMessageAlone() {
        Request receive = receive(0);
        assertThat(receive.cancel()).isTrue();
        assertThat(receive.await().cancelled()).isTrue();

        send(0);
        assertThat(Samples.receive(world, 0, 0)).isEqualTo(10);
        assertThat(values[0]).isZero();
        assertThat(receive.cancel()).isTrue();
    }

    @Test
    void neitherASendNorAMatchedReceiveCanBeCancelled() {
        Request send = world.issend(Samples.of(10), 0, 0);
        assertThat(send.cancel()).isFalse();
        world.probe(0, 0);
        Request receive = receive(0);
        assertThat(receive.cancel()).isFalse();

        Request.awaitAll(send, receive);
        assertThat(receive.status().cancelled()).isFalse();
        assertThat(values[0]).isEqualTo(10);
    }

    @OverEveryLink
    void aCancelThatRacesWithItsMessageLosesNothing(Links links) {
        links.run(2, ranks -> {
            int peer = 1 - ranks.rank();
            for (long i = 1; i <= 300; i++) {
                long[] value = {0};
                Request receive = ranks.irecv(Span.of(value), peer, 0);
                Request send = i % 2 == 0 ? ranks.isend(Samples.of(i), peer, 0) : ranks.issend(Samples.of(i), peer, 0);
                ranks.session().progress();
                boolean cancelled = receive.cancel();
                assertThat(receive.await().cancelled()).isEqualTo(cancelled);
                assertThat(value[0] + (cancelled ? Samples.receive(ranks, peer, 0) : 0))
                        .isEqualTo(i);
                send.await();
            }
        });
    }

    @Test
    void requestsOfTwoSessionsCannotBeAwaitedTogether() {
        try (Session other = Tandem.open()) {
            Request[] mixed = {
                world.isend(Span.EMPTY, NULL_RANK, 0), other.world().isend(Span.EMPTY, NULL_RANK, 0)
            };
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Request.awaitAny(mixed))
                    .withMessageContaining("different sessions");
        }
    }

    private Request receive(int tag) {
        return world.irecv(Span.of(values, tag, 1), 0, tag);
    }

    private void send(int tag) {
        world.send(Samples.of(10L + tag), 0, tag);
    }
}
