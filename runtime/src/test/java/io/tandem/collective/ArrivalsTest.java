package io.tandem.collective;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Exchange;
import io.tandem.Plan;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.session.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArrivalsTest {
    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#all")
    void eachBlockIsReportedOnceAndIsWholeByThen(Setup setup) {
        setup.run(3, world -> {
            for (int count : new int[] {0, 2, 20_000}) {
                Buffers buffers = new Buffers(world, count);
                Span send = Span.of(buffers.send);
                Span receive = Span.of(buffers.receive);
                Blocks sendBlocks = Blocks.even(send, 3);
                Blocks receiveBlocks = Blocks.even(receive, 3);
                Plan<Exchange> even = world.plan().ialltoall(send, receive);
                Plan<Exchange> uneven = world.plan().ialltoallv(sendBlocks, receiveBlocks);
                List<Supplier<Exchange>> starts = List.of(
                        () -> world.ialltoall(send, receive),
                        () -> world.ialltoallv(sendBlocks, receiveBlocks),
                        even::start,
                        even::start,
                        uneven::start,
                        uneven::start,
                        () -> {
                            send.copyTo(receive);
                            return world.ialltoall(Span.IN_PLACE, receive);
                        },
                        () -> {
                            send.copyTo(receive);
                            return world.ialltoallv(Blocks.IN_PLACE, receiveBlocks);
                        });
                for (Supplier<Exchange> start : starts) {
                    Arrays.fill(buffers.receive, 0);
                    Exchange exchange = start.get();
                    assertThat(buffers.take(exchange)).containsExactlyInAnyOrder(0, 1, 2);
                    assertThat(exchange.isDone()).isTrue();
                    assertThat(exchange.nextArrival()).isEqualTo(Exchange.NO_MORE);
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource("io.tandem.collective.Setup#few")
    void aLateRankHoldsUpOnlyItsOwnBlock(Setup setup) {
        checkLateRanks(setup, 4, List.of(0, 2, 3), 20_000);
    }

    @Test
    void moreLateRanksThanAnyWindowHoldUpNoOtherBlock() {
        checkLateRanks(Setup.PLAIN, 40, List.of(0, 20, 39), 9_000);
    }

    @Test
    void blocksAreStillReportedAfterTheWholeExchangeWasAwaited() {
        Setup.PLAIN.run(3, world -> {
            Buffers buffers = new Buffers(world, 1);
            Exchange exchange = buffers.start();
            exchange.await();
            assertThat(buffers.take(exchange)).containsExactlyInAnyOrder(0, 1, 2);
        });
    }

    @Test
    void anExchangeMeetsAPlainAlltoallv() {
        Setup.PLAIN.run(3, world -> {
            Buffers buffers = new Buffers(world, 4);
            if (world.rank() == 1) {
                assertThat(buffers.take(buffers.start())).hasSize(3);
            } else {
                world.alltoallv(Blocks.even(Span.of(buffers.send), 3), Blocks.even(Span.of(buffers.receive), 3));
                IntStream.range(0, 3).forEach(buffers::check);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("backgroundSetups")
    void itAdvancesWhileTheCallerCallsNothing(Setup setup) {
        CountDownLatch othersDone = new CountDownLatch(2);
        setup.run(3, world -> {
            Buffers buffers = new Buffers(world, 200_000);
            Exchange exchange = buffers.start();
            if (world.rank() == 0) {
                othersDone.await();
            }
            assertThat(buffers.take(exchange)).hasSize(3);
            othersDone.countDown();
        });
    }

    static List<Setup> backgroundSetups() {
        return Setup.few().stream()
                .filter(setup -> setup.policy() != Policy.CALLER)
                .toList();
    }

    /** The late ranks call only once every punctual one has all the punctual blocks. */
    private static void checkLateRanks(Setup setup, int ranks, List<Integer> punctual, int count) {
        CountDownLatch served = new CountDownLatch(punctual.size());
        setup.run(ranks, world -> {
            Buffers buffers = new Buffers(world, count);
            Communicator early = world.split(punctual.contains(world.rank()) ? 0 : 1, 0);
            if (!punctual.contains(world.rank())) {
                served.await();
                assertThat(buffers.take(buffers.start())).hasSize(ranks).doesNotHaveDuplicates();
                return;
            }
            Exchange exchange = buffers.start();
            List<Integer> first = punctual.stream()
                    .map(_ -> buffers.check(exchange.nextArrival()))
                    .toList();
            assertThat(first).containsExactlyInAnyOrderElementsOf(punctual);
            assertFails(Reason.TIMED_OUT, () -> exchange.nextArrival(Duration.ofMillis(1)));
            // Under the caller policy, this rank's sends move only while it is in a call.
            early.barrier();
            served.countDown();
            assertThat(buffers.take(exchange))
                    .hasSize(ranks - punctual.size())
                    .doesNotHaveDuplicates()
                    .doesNotContainAnyElementsOf(punctual);
        });
    }

    private static final class Buffers {
        final long[] send;
        final long[] receive;
        private final Communicator world;
        private final int count;

        Buffers(Communicator world, int count) {
            this.world = world;
            this.count = count;
            send = new long[world.size() * count];
            receive = new long[send.length];
            for (int peer = 0; peer < world.size(); peer++) {
                System.arraycopy(Cases.values(world.rank(), peer, count), 0, send, peer * count, count);
            }
        }

        Exchange start() {
            return world.ialltoallv(
                    Blocks.even(Span.of(send), world.size()), Blocks.even(Span.of(receive), world.size()));
        }

        List<Integer> take(Exchange exchange) {
            List<Integer> peers = new ArrayList<>();
            for (int peer : exchange.arrivals()) {
                peers.add(check(peer));
            }
            return peers;
        }

        int check(int peer) {
            assertThat(Arrays.copyOfRange(receive, peer * count, (peer + 1) * count))
                    .isEqualTo(Cases.values(peer, world.rank(), count));
            return peer;
        }
    }
}
