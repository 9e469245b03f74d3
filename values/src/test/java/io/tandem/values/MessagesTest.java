package io.tandem.values;

import static io.tandem.Communicator.ANY_SOURCE;
import static io.tandem.Communicator.ANY_TAG;
import static io.tandem.Communicator.NULL_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import io.tandem.ProgressPolicy;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.TandemException;
import io.tandem.values.Ranks.Load;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
    record Job(Thread worker) {}

    @Test
    void valuesOfEverySizeArriveInOrder() {
        int[] lengths = IntStream.concat(IntStream.range(985, 1025), IntStream.of(0, 254, 255, 65_500, 65_536, 300_000))
                .toArray();
        Ranks.run(2, (values, rank) -> {
            for (int length : lengths) {
                if (rank == 0) {
                    values.send("x".repeat(length), 1, 5);
                } else {
                    assertThat(values.recvWithEnvelope(String.class, ANY_SOURCE, ANY_TAG))
                            .isEqualTo(new Received<>("x".repeat(length), 0, 5));
                }
            }
        });
    }

    /** The list of a value's parts fits its first message up to 126 of them, of which one is not an array. */
    @ParameterizedTest
    @ValueSource(ints = {1, 125, 126, 200})
    void aValueOfManyLargeArraysArrivesByEveryWay(int count) {
        int[][] rows = new int[count][];
        Arrays.setAll(rows, row -> IntStream.range(row, 2 * row + 20_000).toArray());
        Ranks.run(2, (values, rank) -> {
            Incoming<int[][]> incoming = values.irecv(int[][].class, 1 - rank, 0);
            values.isend(rows, 1 - rank, 0).await();
            Request sent = values.isend(rows, 1 - rank, 1);

            assertThat(Arrays.deepEquals(incoming.await(), rows)).isTrue();
            assertThat(Arrays.deepEquals(values.recv(int[][].class, 1 - rank, 1), rows))
                    .isTrue();
            assertThat(Arrays.deepEquals(values.broadcast(rows, int[][].class, 0), rows))
                    .isTrue();
            int[][] own = values.allgather(rows, int[][].class).get(rank);
            assertThat(Arrays.deepEquals(own, rows)).isTrue();
            assertThat(own[0]).isNotSameAs(rows[0]);
            sent.await();
        });
    }

    @Test
    void valuesAndSpansNeverMeet() {
        Tandem.runLocal(1, session -> {
            Communicator world = session.world();
            Values values = Values.of(world);
            Request span = world.irecv(Span.of(new int[1]), ANY_SOURCE, ANY_TAG);
            Request sent = values.isend(Load.of(1, Load.LARGE), 0, 0);

            assertThat(values.recv(Load.class, 0, 0).checked()).isEqualTo(1);
            sent.await();
            assertThat(span.cancel()).isTrue();
        });
    }

    @Test
    void threadsWithWildcardsEachGetWholeValues() {
        int threads = 3;
        int each = 8;
        Queue<Integer> got = new ConcurrentLinkedQueue<>();
        Ranks.run(3, (values, rank) -> {
            List<Callable<Void>> tasks = new ArrayList<>();
            for (int thread = 0; thread < (rank == 0 ? 2 * threads : threads); thread++) {
                int first = ((rank - 1) * threads + thread) * each;
                tasks.add(() -> {
                    for (int i = 0; i < each; i++) {
                        if (rank != 0) {
                            values.send(Load.of(first + i, i % 3 == 0 ? 2 : Load.LARGE), 0, 0);
                        } else if (i % 2 == 0) {
                            got.add(values.recv(Load.class, ANY_SOURCE, ANY_TAG).checked());
                        } else {
                            got.add(values.irecv(Load.class, ANY_SOURCE, ANY_TAG)
                                    .await()
                                    .checked());
                        }
                    }
                    return null;
                });
            }
            try (ExecutorService pool = Executors.newCachedThreadPool()) {
                for (Future<Void> done : pool.invokeAll(tasks)) {
                    done.get();
                }
            }
        });

        assertThat(got)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 2 * threads * each).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aPostedReceiveLetsABlockingSendFinishUnderEveryPolicy(int policy) {
        Tandem.builder()
                .progress(List.of(ProgressPolicy.caller(), ProgressPolicy.async(), ProgressPolicy.dedicated())
                        .get(policy))
                .runLocal(2, session -> {
                    Values values = Values.of(session.world());
                    int peer = 1 - session.rank();
                    Incoming<Load> incoming = values.irecv(Load.class, peer, 0);

                    values.send(Load.of(session.rank(), 4 * Load.LARGE), peer, 0);

                    assertThat(incoming.toFuture().join().checked()).isEqualTo(peer);
                });
    }

    @Test
    void receivesMatchInTheOrderPostedAndASentArrayIsFreeOnceTheRequestIsDone() {
        Ranks.run(1, (values, rank) -> {
            Incoming<Load> first = values.irecv(Load.class, ANY_SOURCE, ANY_TAG);
            Incoming<Load> second = values.irecv(Load.class, 0, 3);
            Load load = Load.of(1, Load.LARGE);

            values.isend(load, 0, 3).await();
            Arrays.fill(load.first(), 0);
            values.send(Load.of(2, 1), 0, 3);

            assertThat(second.await().checked()).isEqualTo(2);
            assertThat(first.await(Duration.ofMinutes(1)).checked()).isEqualTo(1);
            assertThat(first.await()).isSameAs(first.await());
            assertThat(List.of(first.source(), first.tag(), first.test())).isEqualTo(List.of(0, 3, true));
        });
    }

    @Test
    void aPostedReceiveGoesOnWhileItsRankWaitsForSomethingElse() {
        Tandem.builder().progress(ProgressPolicy.caller()).runLocal(2, session -> {
            Values values = Values.of(session.world());
            if (session.rank() == 0) {
                values.send(Load.of(1, 4 * Load.LARGE), 1, 0);
                session.world().barrier();
            } else {
                Incoming<Load> incoming = values.irecv(Load.class, 0, 0);
                session.world().barrier();
                assertThat(incoming.await().checked()).isEqualTo(1);
            }
        });
    }

    @Test
    void aWildcardThrowsOnADeathAndGoesOnUnawaitedOnceThatIsReported() {
        AtomicInteger arrived = new AtomicInteger();
        assertThatThrownBy(() -> Tandem.builder().survive(true).runLocal(3, session -> {
                    Communicator world = session.world();
                    Values values = Values.of(world);
                    if (world.rank() == 0) {
                        Incoming<Load> incoming = values.irecv(Load.class, ANY_SOURCE, 0);
                        world.recv(Span.EMPTY, 1, 0);
                        world.send(Span.EMPTY, 2, 0);
                        assertThatThrownBy(incoming::await).hasMessageContaining("failedRanks");
                        assertThatThrownBy(incoming::test).hasMessageContaining("failedRanks");
                        assertThatThrownBy(incoming.toFuture()::join).hasMessageContaining("failedRanks");
                        assertThat(values.failedRanks()).containsExactly(2);
                        world.send(Span.EMPTY, 1, 0);
                        world.recv(Span.EMPTY, 1, 0);
                        arrived.set(incoming.await().checked());
                    } else if (world.rank() == 1) {
                        world.send(Span.EMPTY, 0, 0);
                        world.recv(Span.EMPTY, 0, 0);
                        values.send(Load.of(7, 4 * Load.LARGE), 0, 0);
                        world.send(Span.EMPTY, 0, 0);
                    } else {
                        world.recv(Span.EMPTY, 0, 0);
                        throw new ArithmeticException("as planned");
                    }
                }))
                .hasMessage("as planned");
        assertThat(arrived).hasValue(7);
    }

    @Test
    void aRecycledArrayIsFilledOnceAndOnlyByItsLike() {
        Ranks.run(1, (values, rank) -> {
            long[] fitting = new long[3000];
            for (Object spare : List.of(fitting, fitting, new long[1500], new double[3000])) {
                values.recycle(spare);
            }

            Load first = Load.of(1, 3000);
            Load second = values.allgather(first, Load.class).getFirst();
            Load third = values.allgather(Load.of(3, 3000), Load.class).getFirst();

            assertThat(second.first()).isSameAs(fitting);
            assertThat(List.of(second.checked(), third.checked())).containsExactly(1, 3);
            assertThatThrownBy(() -> values.recycle(first)).hasMessageContaining("only a primitive array");
        });
    }

    @Test
    void aReceiveOutlastsADeadlineAndCanBeCancelled() {
        Ranks.run(1, (values, rank) -> {
            Incoming<String> kept = values.irecv(String.class, 0, 1);
            Incoming<String> dropped = values.irecv(String.class, 0, 2);

            assertThatThrownBy(() -> kept.await(Duration.ofMillis(1))).isInstanceOf(TandemException.class);
            assertThat(kept.test()).isFalse();
            values.send("late", 0, 1);
            assertThat(Incoming.awaitAny(List.of(dropped, kept))).isEqualTo(1);
            assertThat(kept.await()).isEqualTo("late");
            assertThat(dropped.cancel()).isTrue();
            assertThatThrownBy(dropped::await).isInstanceOf(CancellationException.class);
        });
    }

    @Test
    void nullsPrimitivesAndTheNullRankWork() {
        Ranks.run(1, (values, rank) -> {
            values.send(Load.of(1, Load.LARGE), NULL_RANK, 0);
            values.send(null, 0, 0);
            values.send(7, 0, 0);

            assertThat(values.recv(String.class, NULL_RANK, 0)).isNull();
            assertThat(values.irecv(String.class, NULL_RANK, 0).await()).isNull();
            assertThat(values.recv(String.class, 0, 0)).isNull();
            assertThat(values.recv(int.class, 0, 0)).isEqualTo(7);
            assertThatThrownBy(() -> values.send(1, 1, 0)).hasMessageContaining("1");
        });
    }

    @Test
    void anUnsendableValueFailsBothEndsAndAWrongTypeOnlyTheReceiver() {
        Ranks.run(2, (values, rank) -> {
            assertThatThrownBy(() -> {
                        if (rank == 0) {
                            values.send(new Job(Thread.currentThread()), 1, 4);
                        } else {
                            values.recv(Job.class, 0, 4);
                        }
                    })
                    .isInstanceOf(ValueException.class)
                    .hasMessageStartingWith(
                            "rank 0 cannot send its value to rank 1 with tag 4: in Job.worker, java.lang.Thread");
            if (rank == 0) {
                values.send(Load.of(1, Load.LARGE), 1, 4);
                values.send(List.of("next"), 1, 4);
            } else {
                assertThatThrownBy(values.irecv(Job.class, 0, 4)::await)
                        .isInstanceOf(ValueException.class)
                        .hasMessageContainingAll("rank 1 cannot receive the value of rank 0", "Job", "Load");
                assertThat(values.recv(new ValueType<List<String>>() {}, 0, 4)).containsExactly("next");
            }
        });
    }

    @Test
    void anInterruptedSenderStillSendsAWholeValue() {
        Ranks.run(2, (values, rank) -> {
            if (rank == 0) {
                Thread.currentThread().interrupt();
                values.send(Load.of(1, Load.LARGE), 1, 0);
                assertThat(Thread.interrupted()).isTrue();
            } else {
                assertThat(values.recv(Load.class, 0, 0).checked()).isEqualTo(1);
            }
        });
    }

    @Test
    void aReceiveUnderWayOutlastsClose() {
        Tandem.runLocal(2, session -> {
            Values values = Values.of(session.world());
            if (session.rank() == 0) {
                session.world().barrier();
                values.send(Load.of(1, Load.LARGE), 1, 0);
                return;
            }
            Incoming<Load> incoming = values.irecv(Load.class, 0, 0);
            values.close();
            session.world().barrier();

            assertThat(incoming.await().checked()).isEqualTo(1);
            assertThatThrownBy(() -> values.send(1, 0, 0)).isInstanceOf(IllegalStateException.class);
        });
    }

    @Test
    @Tag("huge")
    void aValueLargerThanAnyArrayArrives() {
        String mebibyte = "x".repeat(1 << 20);
        Ranks.run(1, (values, rank) -> {
            Request sent = values.isend(Collections.nCopies(2100, mebibyte), 0, 0);

            assertThat(values.recv(new ValueType<List<String>>() {}, 0, 0).stream()
                            .filter(mebibyte::equals)
                            .count())
                    .isEqualTo(2100);
            sent.await();
        });
    }
}
