package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;

/**
 * Exchanges messages during {@code open}, so that a program's first call does not pay for loading classes, interpreting
 * them and growing the sockets' buffers. It mixes sizes and calls, because the JIT throws its code away at each path that it
 * has not seen. It ends after a fixed number of messages from each rank, or when any rank's time is up.
 */
final class WarmUp {
    private static final long DEFAULT_NS_PER_RANK = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long LONGEST_DEFAULT_NS = TimeUnit.MILLISECONDS.toNanos(700);
    private static final int MESSAGES = 3000;
    private static final int MESSAGES_BESIDES_THE_EXCHANGE = 7;
    private static final int[] BLOCK_BYTES = {8, 48 * 1024, 8, 256, 16, 2048};
    private static final int SIZES_OF_EACH = 4;
    private static final int BYTES_FOR_ALL_BLOCKS = 1024 * 1024;

    private WarmUp() {}

    /** The more peers, the more a cold first exchange costs; and a small job is the likelier to be a short one. */
    static long defaultNs(int ranks) {
        return Math.min(ranks * DEFAULT_NS_PER_RANK, LONGEST_DEFAULT_NS);
    }

    static void run(Communicator ranks, long timeoutNs) {
        try (ranks) {
            exchange(ranks, timeoutNs);
        } catch (TandemException e) {
            // A quicker rank may have failed since its open returned. This one's first call will say so.
            if (e.reason() != TandemException.Reason.JOB_FAILED) {
                throw e;
            }
        }
    }

    private static void exchange(Communicator ranks, long timeoutNs) {
        long startNs = System.nanoTime();
        double[] outOfTime = {0};
        double[] anyOutOfTime = {0};
        int size = ranks.size();
        int right = (ranks.rank() + 1) % size;
        int left = (ranks.rank() + size - 1) % size;
        int largest = Math.min(BLOCK_BYTES[1], BYTES_FOR_ALL_BLOCKS / size) / Long.BYTES;
        Span out = longs(size * largest);
        Span in = longs(size * largest);
        int rounds = Math.ceilDiv(MESSAGES, size + MESSAGES_BESIDES_THE_EXCHANGE);
        for (int round = 0; round < rounds && anyOutOfTime[0] == 0; round++) {
            // Each new size takes a new schedule, as a program's first call will.
            long bytes =
                    BLOCK_BYTES[round % BLOCK_BYTES.length] + round / BLOCK_BYTES.length % SIZES_OF_EACH * Long.BYTES;
            long count = Math.min(largest, bytes / Long.BYTES);
            Span sent = out.slice(0, count);
            Span received = in.slice(0, count);
            ranks.sendrecv(sent, right, 0, received, left, 0);
            Request.awaitAll(
                    ranks.isend(sent, right, 0),
                    ranks.isend(sent, right, 0),
                    ranks.irecv(received, left, 0),
                    ranks.irecv(in.slice(count, count), left, 0));
            Blocks blocks = Blocks.even(out.slice(0, count * size), size);
            ranks.start()
                    .alltoallv(blocks, Blocks.even(in.slice(0, count * size), size))
                    .await();
            outOfTime[0] = System.nanoTime() - startNs >= timeoutNs ? 1 : 0;
            ranks.allreduce(Span.of(outOfTime), Span.of(anyOutOfTime), Reduction.MAX);
            ranks.barrier();
        }
    }

    private static Span longs(int count) {
        return Span.of(ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.nativeOrder()))
                .as(ElementType.LONG);
    }
}
