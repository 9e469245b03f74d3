package io.tandem.message;

import static io.tandem.session.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Communicator;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.session.Links;
import io.tandem.session.OpenJob;
import io.tandem.session.OverEveryLink;
import io.tandem.session.Policy;
import io.tandem.session.Samples;
import io.tandem.session.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A receiver that falls behind stores only so much. */
class BackPressureTest {
    private static final long BUDGET_BYTES = 4 << 20;
    private static final long MOST_STORED_MESSAGES = BUDGET_BYTES / 256;
    private static final int LAST = 1;

    @OverEveryLink
    void blockingSendsOfNothingWaitForASlowReceiver(Links links) {
        flood(links, 0, 20_000);
    }

    @OverEveryLink
    @Tag("long")
    void millionsOfSmallSendsNeverGetFarAheadOfTheirReceiver(Links links) {
        flood(links, 8, 2_000_000);
    }

    @OverEveryLink
    void pastTheBudgetAPendingSendCostsItsReceiverOneEnvelope(Links links) {
        int count = 1_500;
        byte[] data = Samples.bytes(4096);
        links.run(
                world -> {
                    List<Request> sends = Stream.generate(() -> world.isend(Span.of(data), 1, 0))
                            .limit(count)
                            .toList();
                    world.send(Samples.of(5), 1, LAST);
                    Request.awaitAll(sends);
                },
                world -> {
                    assertThat(Samples.receive(world, 0, LAST))
                            .as("the message behind all the others")
                            .isEqualTo(5);
                    assertThat(Samples.bytesReceived(world.session())).isLessThan(BUDGET_BYTES + 64L * count);
                    for (int i = 0; i < count; i++) {
                        byte[] received = new byte[data.length];
                        world.recv(Span.of(received), 0, 0);
                        assertThat(received).isEqualTo(data);
                    }
                });
    }

    @OverEveryLink
    void theBudgetComesBackAsMessagesAreReceived(Links links) {
        Span data = Span.of(new byte[4096]);
        int batch = 100;
        int batches = (int) (3 * BUDGET_BYTES / data.byteSize() / batch);
        links.run(2, world -> {
            for (int round = 0; round < batches; round++) {
                for (int i = 0; world.rank() == 0 && i < batch; i++) {
                    world.isend(data, 1, 0).await(Threads.PATIENCE);
                }
                world.barrier();
                for (int i = 0; world.rank() == 1 && i < batch; i++) {
                    assertThat(world.recv(data, 0, 0).bytes()).isEqualTo(data.byteSize());
                }
            }
        });
    }

    @OverEveryLink
    void aSmallMessageGoesAheadOfALargeOnesFragments(Links links) {
        Span large = Span.of(new byte[32 << 20]);
        try (OpenJob job = new OpenJob(links.under(Policy.CALLER), 2)) {
            Request receive = job.world(1).irecv(Span.of(new byte[32 << 20]), 0, 0);
            Request send = job.world(0).isend(large, 1, 0);
            stepUntil(job, () -> Samples.bytesReceived(job.session(1)) > 1024);

            Request small = job.world(1).irecv(Span.of(new long[1]), 0, 1);
            job.world(0).isend(Samples.of(1), 1, 1);
            stepUntil(job, small::isDone);
            assertThat(receive.isDone()).isFalse();
            job.finish(send, receive);
        }
    }

    private static void stepUntil(OpenJob job, BooleanSupplier condition) {
        Threads.until("the ranks have got that far", () -> {
            job.session(0).progress();
            job.session(1).progress();
            return condition.getAsBoolean();
        });
    }

    private static void flood(Links links, int bytes, int count) {
        AtomicLong sent = new AtomicLong();
        links.run(
                world -> {
                    Span data = Span.of(new byte[bytes]);
                    while (sent.get() < count) {
                        world.send(data, 1, 0);
                        sent.incrementAndGet();
                    }
                },
                world -> {
                    Span into = Span.of(new byte[bytes]);
                    long furthestAhead = 0;
                    for (int received = 0; received < count; received++) {
                        if (received % 200_000 == 0) {
                            readUntilSenderStalls(world, sent);
                        }
                        furthestAhead = Math.max(furthestAhead, sent.get() - received);
                        world.recv(into, 0, 0);
                    }
                    assertThat(furthestAhead).isBetween(1L, MOST_STORED_MESSAGES);
                });
    }

    private static void readUntilSenderStalls(Communicator world, AtomicLong sent) {
        world.probe(0, 0);
        long before;
        do {
            before = sent.get();
            assertFails(Reason.TIMED_OUT, () -> world.probe(0, LAST, Threads.MOMENT));
        } while (sent.get() != before);
    }
}
