package io.tandem.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.session.Policy;
import io.tandem.session.Threads;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A rank whose messages all come by the lane still keeps the engine's promises. Under "caller" no other thread helps it. */
@ParameterizedClass
@EnumSource(Links.class)
record LaneTest(Links links) {
    @Test
    void aRankThatIsBusyWithOnePeerStillReadsTheOthers() {
        int floodMessages = 1500;
        AtomicBoolean flooded = new AtomicBoolean();
        links.under(Policy.CALLER).runLocal(3, session -> {
            Communicator world = session.world();
            if (world.rank() == 2) {
                // More than a ring holds, and less than the credit.
                for (int i = 0; i < floodMessages; i++) {
                    world.send(Span.of(new int[] {i}), 0, 1);
                }
                flooded.set(true);
                return;
            }
            pingPongUntil(world, flooded);
            for (int i = 0; world.rank() == 0 && i < floodMessages; i++) {
                int[] number = {-1};
                world.recv(Span.of(number), 2, 1);
                assertThat(number[0]).isEqualTo(i);
            }
        });
    }

    @Test
    void aReceiveThatWasPostedFirstGetsTheFirstMessageWhicheverIsAwaitedFirst() {
        links.under(Policy.CALLER).runLocal(2, session -> {
            Communicator world = session.world();
            for (int round = 0; round < 50; round++) {
                int[] numbers = {0, 1, 2};
                if (world.rank() == 0) {
                    for (int i = 0; i < numbers.length; i++) {
                        world.send(Span.of(numbers, i, 1), 1, 0);
                    }
                } else {
                    int[] got = {-1, -1, -1};
                    Request first = world.irecv(Span.of(got, 0, 1), 0, 0);
                    Request second = world.irecv(Span.of(got, 1, 1), 0, 0);
                    (round % 2 == 0 ? first : second).await();
                    world.recv(Span.of(got, 2, 1), 0, 0);
                    Request.awaitAll(first, second);
                    assertThat(got).isEqualTo(numbers);
                }
                world.barrier();
            }
        });
    }

    @Test
    void aWildcardReceiveGetsTheMessageThatAWildcardProbeHasDescribed() {
        links.under(Policy.CALLER).runLocal(4, session -> {
            Communicator world = session.world();
            int[] sender = {world.rank()};
            for (int i = 0; world.rank() > 0 && i < 20; i++) {
                world.send(Span.of(sender), 0, 0);
            }
            for (int i = 0; world.rank() == 0 && i < 60; i++) {
                int probed = world.probe(ANY_SOURCE, 0).source();
                session.progress();
                world.recv(Span.of(sender), ANY_SOURCE, 0);
                assertThat(sender[0]).isEqualTo(probed);
            }
            world.barrier();
        });
    }

    @Test
    void aCollectiveThatLeavesTheLaneHalfWayDoesNoStepTwice() {
        links.under(Policy.CALLER).runLocal(5, session -> {
            Communicator world = session.world();
            for (int round = 0; round < 40; round++) {
                // This lies before the collective's own message on the link to rank 0, whose lane must stop there.
                int obstructor = 1 + round % 4;
                if (world.rank() == obstructor) {
                    world.send(Span.EMPTY, 0, 0);
                }
                long[] sum = {1L << world.rank()};
                world.allreduce(Span.of(sum), Reduction.SUM);
                assertThat(sum[0]).isEqualTo(0b11111);
                if (world.rank() == 0) {
                    world.recv(Span.EMPTY, obstructor, 0);
                }
            }
        });
    }

    @Test
    void virtualThreadsThatNeverHaveToWaitLetOthersRun() {
        int threads = 2 * Runtime.getRuntime().availableProcessors();
        links.under(Policy.CALLER).runLocal(1, session -> {
            AtomicInteger started = new AtomicInteger();
            Threads.inParallel(Thread.ofVirtual(), threads, tag -> {
                started.incrementAndGet();
                while (started.get() < threads) {
                    session.world().sendrecv(Span.EMPTY, 0, tag, Span.EMPTY, 0, tag);
                }
            });
            assertThat(started).hasValue(threads);
        });
    }

    @Test
    void anInterruptEndsAReceiveThoughMessagesKeepComing() {
        CountDownLatch sent = new CountDownLatch(1);
        CountDownLatch listening = new CountDownLatch(1);
        links.under(Policy.CALLER).runLocal(2, session -> {
            Communicator world = session.world();
            if (world.rank() == 1) {
                listening.await();
                world.send(Span.EMPTY, 0, 0);
                sent.countDown();
                return;
            }
            listening.countDown();
            sent.await();
            Thread.currentThread().interrupt();
            assertThat(catchThrowableOfType(TandemException.class, () -> world.recv(Span.EMPTY, 1, 0))
                            .reason())
                    .isEqualTo(Reason.INTERRUPTED);
            assertThat(Thread.interrupted()).isTrue();
            world.recv(Span.EMPTY, 1, 0);
        });
    }

    @Test
    void aCollectiveThatFinishesInTheLaneStillNoticesAMessageOfAnotherCall() {
        links.under(Policy.CALLER).runLocal(3, session -> {
            Communicator world = session.world();
            Span data = Span.of(new int[1]);
            if (world.rank() == 1) {
                // Behind these, both ranks' messages of the collective are here.
                world.recv(Span.EMPTY, 2, 0);
                world.recv(Span.EMPTY, 0, 0);
                assertThat(catchThrowableOfType(TandemException.class, () -> world.broadcast(data, 0))
                                .reason())
                        .isEqualTo(Reason.MISMATCH);
                world.send(Span.EMPTY, 0, 0);
                world.send(Span.EMPTY, 2, 0);
                return;
            }
            if (world.rank() == 0) {
                world.broadcast(data, 0);
            } else {
                world.gatherv(data, Blocks.EMPTY, 1);
            }
            world.send(Span.EMPTY, 1, 0);
            world.recv(Span.EMPTY, 1, 0);
        });
    }

    private static void pingPongUntil(Communicator world, AtomicBoolean over) {
        boolean[] stop = {false};
        while (!stop[0]) {
            if (world.rank() == 0) {
                stop[0] = over.get();
                world.send(Span.of(stop), 1, 0);
                world.recv(Span.EMPTY, 1, 0);
            } else {
                world.recv(Span.of(stop), 0, 0);
                world.send(Span.EMPTY, 0, 0);
            }
        }
    }
}
