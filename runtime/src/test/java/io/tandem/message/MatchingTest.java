package io.tandem.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static io.tandem.PointToPoint.NULL_RANK;
import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.Communicator;
import io.tandem.Message;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.Tandem;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which message meets which receive. */
class MatchingTest {
    private static final int MANY = 100_000;

    @Test
    void aMessageGoesToTheOldestReceiveThatFitsWhateverItsWildcards() {
        int[][] patterns = {{ANY_SOURCE, 7}, {0, 8}, {0, 7}, {ANY_SOURCE, ANY_TAG}, {0, 7}, {0, ANY_TAG}};
        Tandem.runLocal(1, session -> {
            Communicator world = session.world();
            long[] received = new long[patterns.length];
            List<Request> receives = IntStream.range(0, patterns.length)
                    .mapToObj(i -> world.irecv(Span.of(received, i, 1), patterns[i][0], patterns[i][1]))
                    .toList();
            for (int value = 1; value <= 6; value++) {
                world.send(Samples.of(value), 0, value < 6 ? 7 : 8);
            }
            Request.awaitAll(receives);
            assertThat(received).containsExactly(1, 6, 2, 3, 4, 5);
        });
    }

    @Test
    void aReceiveTakesTheOldestMessageThatFitsWhateverItsWildcards() {
        int[][] sourcesAndTags = {{1, 5}, {2, 6}, {1, 6}, {2, 5}, {2, 6}, {1, 5}};
        try (OpenJob job = new OpenJob(Tandem.builder(), 3)) {
            Communicator world = job.world(0);
            for (int i = 0; i < sourcesAndTags.length; i++) {
                job.world(sourcesAndTags[i][0]).send(Samples.of(i), 0, sourcesAndTags[i][1]);
                job.world(sourcesAndTags[i][0]).send(Span.EMPTY, 0, 0);
                world.recv(Span.EMPTY, sourcesAndTags[i][0], 0);
            }
            assertThat(Samples.receive(world, 2, 5)).isEqualTo(3);
            assertThat(Samples.receive(world, ANY_SOURCE, 6)).isEqualTo(1);
            assertThat(Samples.receive(world, 2, ANY_TAG)).isEqualTo(4);
            assertThat(Samples.receive(world, ANY_SOURCE, ANY_TAG)).isEqualTo(0);
            assertThat(Samples.receive(world, 1, ANY_TAG)).isEqualTo(2);
            assertThat(Samples.receive(world, ANY_SOURCE, 5)).isEqualTo(5);
        }
    }

    @Test
    void theLargestTagIsOneLikeAnyOther() {
        Links.IN_PROCESS.run(world -> {
            world.send(Samples.of(1), 0, 0);
            world.send(Samples.of(2), 0, Integer.MAX_VALUE);
            assertThat(Samples.receive(world, 0, Integer.MAX_VALUE)).isEqualTo(2);
            assertThat(Samples.receive(world, 0, ANY_TAG)).isEqualTo(1);
        });
    }

    @Test
    void theNullRankTakesAndGivesNothingAtOnce() {
        Status nobody = new Status(NULL_RANK, ANY_TAG, 0, false);
        Links.IN_PROCESS.run(world -> {
            long[] value = {9};
            Span span = Span.of(value);
            world.send(span, NULL_RANK, 1);
            world.ssend(span, NULL_RANK, 1);
            assertThat(List.of(
                            world.isend(span, NULL_RANK, 1),
                            world.issend(span, NULL_RANK, 1),
                            world.irecv(span, NULL_RANK, 1)))
                    .allMatch(Request::isDone);
            assertThat(List.of(
                            world.recv(span, NULL_RANK, 1),
                            world.irecv(span, NULL_RANK, 1).status(),
                            world.sendrecv(span, NULL_RANK, 1, span, NULL_RANK, 1),
                            world.sendrecvInPlace(span, NULL_RANK, 1, NULL_RANK, 1),
                            world.probe(NULL_RANK, 1),
                            world.iprobe(NULL_RANK, 1).orElseThrow(),
                            world.mprobe(NULL_RANK, 1).recv(span),
                            world.improbe(NULL_RANK, 1)
                                    .orElseThrow()
                                    .irecv(span)
                                    .await()))
                    .containsOnly(nobody);
            assertThat(value).containsExactly(9);
            assertThat(world.session().traffic()).isEmpty();
        });
    }

    @OverEveryLink
    void aProbeDescribesAMessageAndLeavesIt(Links links) {
        links.run(
                world -> {
                    world.recv(Span.EMPTY, 1, 0);
                    world.send(Span.of(new int[Samples.LARGE]), 1, 4);
                },
                world -> {
                    assertThat(world.iprobe(ANY_SOURCE, ANY_TAG)).isEmpty();
                    assertThat(world.improbe(ANY_SOURCE, ANY_TAG)).isEmpty();
                    world.send(Span.EMPTY, 0, 0);
                    Threads.until(
                            "iprobe alone has found it",
                            () -> world.iprobe(0, 4).isPresent());
                    Status status = world.probe(ANY_SOURCE, ANY_TAG);
                    assertThat(status).isEqualTo(new Status(0, 4, 4L * Samples.LARGE, false));
                    assertThat(world.iprobe(0, 5)).isEmpty();
                    assertThat(world.recv(Span.of(new int[Samples.LARGE]), 0, 4))
                            .isEqualTo(status);
                });
    }

    @OverEveryLink
    void aMatchedProbeHidesItsMessageFromOtherReceives(Links links) {
        byte[] data = Samples.bytes(Samples.LARGE);
        links.run(
                world -> Request.awaitAll(
                        world.isend(Span.of(data), 1, 0),
                        world.isend(Samples.of(1), 1, 0),
                        world.isend(Samples.of(2), 1, 0)),
                world -> {
                    Message large = world.mprobe(0, 0);
                    Message small = world.mprobe(ANY_SOURCE, ANY_TAG, Threads.PATIENCE);
                    assertThat(Samples.receive(world, 0, 0)).isEqualTo(2);
                    assertThat(world.iprobe(0, 0)).isEmpty();

                    long[] value = {0};
                    byte[] received = new byte[data.length];
                    assertThat(small.recv(Span.of(value))).isEqualTo(small.status());
                    assertThat(large.irecv(Span.of(received)).await()).isEqualTo(large.status());
                    assertThat(value).containsExactly(1);
                    assertThat(received).isEqualTo(data);
                    assertThatIllegalStateException()
                            .isThrownBy(() -> small.recv(Span.of(value)))
                            .withMessageContaining("received already");
                });
    }

    @Test
    void aProbeThatTimedOutClaimsNothingLater() {
        Links.IN_PROCESS.run(world -> {
            assertFails(Reason.TIMED_OUT, () -> world.mprobe(0, 3, Duration.ofMillis(1)))
                    .hasMessageContainingAll("mprobe", "tag 3");
            world.send(Samples.of(8), 0, 3);
            assertThat(world.probe(0, 3, Threads.PATIENCE).bytes()).isEqualTo(8);
            assertThat(Samples.receive(world, 0, 3)).isEqualTo(8);
        });
    }

    /** A search of the queue for each would take five thousand million steps, and pass the test's deadline. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHundredThousandPendingTagsMatchInReverseOrder(boolean receivesFirst) {
        int[] tags = IntStream.range(0, MANY).toArray();
        int[] received = new int[MANY];
        Links.IN_PROCESS.run(2, world -> {
            boolean first = receivesFirst == (world.rank() == 1);
            if (!first) {
                world.barrier();
            }
            List<Request> requests = new ArrayList<>();
            for (int i = 0; i < MANY; i++) {
                int tag = first ? i : MANY - 1 - i;
                requests.add(
                        world.rank() == 0
                                ? world.isend(Span.of(tags, tag, 1), 1, tag)
                                : world.irecv(Span.of(received, tag, 1), tag % 2 == 0 ? 0 : ANY_SOURCE, tag));
            }
            if (first) {
                world.barrier();
            }
            Request.awaitAll(requests);
        });
        assertThat(received).isEqualTo(tags);
    }
}
