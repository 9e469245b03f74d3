package io.tandem.progress;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Message;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Many threads, and many ranks, on few cores. */
@ParameterizedClass
@MethodSource("io.tandem.session.Links#withEveryPolicy")
record ThreadSafetyTest(Links links, Policy policy) {
    @Test
    void platformThreadsEachKeepTheirOwnOrder() {
        converse(Thread.ofPlatform(), 8, 40);
    }

    @Test
    void farMoreVirtualThreadsThanCarriersEachKeepTheirOwnOrder() {
        converse(Thread.ofVirtual(), 100, 4);
    }

    @Test
    void threadsThatClaimFromOneQueueGetEachMessageOnce() {
        int threads = 4;
        int each = 50;
        Queue<Integer> lengths = new ConcurrentLinkedQueue<>();
        links.under(policy)
                .runLocal(
                        2,
                        session -> Threads.inParallel(Thread.ofPlatform(), threads, thread -> {
                            for (int i = 0; i < each; i++) {
                                if (session.rank() == 0) {
                                    session.world().send(Span.of(Samples.bytes(200 * (thread * each + i))), 1, i);
                                } else {
                                    Message message = session.world().mprobe(ANY_SOURCE, ANY_TAG);
                                    byte[] data =
                                            new byte[(int) message.status().bytes()];
                                    message.recv(Span.of(data));
                                    assertThat(data).isEqualTo(Samples.bytes(data.length));
                                    lengths.add(data.length / 200);
                                }
                            }
                        }));
        assertThat(lengths.stream().sorted())
                .containsExactlyElementsOf(
                        IntStream.range(0, threads * each).boxed().toList());
    }

    @Test
    void eightRanksMakeSteadyProgress() {
        int rounds = 24;
        links.under(policy).runLocal(8, session -> {
            Communicator world = session.world();
            long[] token = {world.rank()};
            for (int round = 1; round <= rounds; round++) {
                world.sendrecvInPlace(Span.of(token), (world.rank() + 1) % 8, 0, (world.rank() + 7) % 8, 0);
                assertThat(token[0]).isEqualTo(Math.floorMod(world.rank() - round, 8));
                long[] sum = token.clone();
                world.allreduce(Span.of(sum), Reduction.SUM);
                assertThat(sum[0]).isEqualTo(28);
            }
        });
    }

    private void converse(Thread.Builder kind, int threads, int rounds) {
        try (OpenJob job = new OpenJob(links.under(policy), 2)) {
            Threads.inParallel(kind, 2 * threads, thread -> converse(job.world(thread % 2), thread / 2, rounds));
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static void converse(Communicator world, int tag, int rounds) {
        int peer = 1 - world.rank();
        for (int round = 0; round < rounds; round++) {
            long[] sent = new long[(tag + round) % 8 == 0 ? 20_000 : 1];
            long[] received = new long[sent.length];
            Arrays.fill(sent, 1000L * tag + round);
            switch (round % 4) {
                case 0 -> world.sendrecv(Span.of(sent), peer, tag, Span.of(received), peer, tag);
                case 1 ->
                    Request.awaitAll(world.issend(Span.of(sent), peer, tag), world.irecv(Span.of(received), peer, tag));
                case 2 -> {
                    CompletableFuture<Status> arrival =
                            world.irecv(Span.of(received), ANY_SOURCE, tag).toFuture();
                    world.ssend(Span.of(sent), peer, tag);
                    arrival.join();
                }
                default -> {
                    Request[] both = {world.isend(Span.of(sent), peer, tag), world.irecv(Span.of(received), peer, tag)};
                    both[1 - Request.awaitAny(both)].await();
                }
            }
            assertThat(received).isEqualTo(sent);
        }
    }
}
