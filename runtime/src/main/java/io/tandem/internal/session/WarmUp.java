package io.tandem.internal.session;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Patience;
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

    /** Above every link's eager limit. */
    private static final int LARGE_BYTES = 160 * 1024;

    private final Communicator ranks;
    private final int right;
    private final int left;
    private final int largestBlock;
    private final Span out;
    private final Span in;

    private WarmUp(Communicator ranks) {
        int size = ranks.size();
        this.ranks = ranks;
        right = (ranks.rank() + 1) % size;
        left = (ranks.rank() + size - 1) % size;
        largestBlock = Math.min(BLOCK_BYTES[1], BYTES_FOR_ALL_BLOCKS / size) / Long.BYTES;
        out = longs(Math.max(size * largestBlock, LARGE_BYTES / Long.BYTES));
        in = longs((int) out.count());
    }

    /** The more peers, the more a cold first exchange costs; and a small job on one host is often a short one. */
    static long defaultNs(int ranks, boolean oneHost) {
        return oneHost ? Math.min(ranks * DEFAULT_NS_PER_RANK, LONGEST_DEFAULT_NS) : LONGEST_DEFAULT_NS;
    }

    static void run(Communicator ranks, Driver driver, long timeoutNs) {
        try (ranks) {
            new WarmUp(ranks).runRounds(driver, timeoutNs);
        } catch (TandemException e) {
            // A quicker rank may have failed since its open returned. This one's first call will say so.
            if (e.reason() != TandemException.Reason.JOB_FAILED) {
                throw e;
            }
        }
    }

    private void runRounds(Driver driver, long timeoutNs) {
        long startNs = System.nanoTime();
        Patience usual = driver.callerPatience();
        double[] outOfTime = {0};
        double[] anyOutOfTime = {0};
        int rounds = Math.ceilDiv(MESSAGES, ranks.size() + MESSAGES_BESIDES_THE_EXCHANGE);
        for (int round = 0; round < rounds && anyOutOfTime[0] == 0; round++) {
            exchangeSmallBlocks(round);
            if (round % 2 == 1) {
                // A long transfer's waits end in sleep.
                driver.setCallerPatience(Patience.NONE);
                exchangeLargeMessages();
                driver.setCallerPatience(usual);
            }
            outOfTime[0] = System.nanoTime() - startNs >= timeoutNs ? 1 : 0;
            ranks.allreduce(Span.of(outOfTime), Span.of(anyOutOfTime), Reduction.MAX);
            ranks.barrier();
        }
    }

    private void exchangeSmallBlocks(int round) {
        // Each new size takes a new schedule, as a program's first call will.
        int extra = round / BLOCK_BYTES.length % SIZES_OF_EACH;
        long count = Math.min(largestBlock, BLOCK_BYTES[round % BLOCK_BYTES.length] / Long.BYTES + extra);
        Span sent = out.slice(0, count);
        Span received = in.slice(0, count);
        ranks.sendrecv(sent, right, 0, received, left, 0);
        Request.awaitAll(
                ranks.isend(sent, right, 0),
                ranks.isend(sent, right, 0),
                ranks.irecv(received, left, 0),
                ranks.irecv(in.slice(count, count), left, 0));
        int size = ranks.size();
        ranks.start()
                .alltoallv(Blocks.even(out.slice(0, count * size), size), Blocks.even(in.slice(0, count * size), size))
                .await();
    }

    private void exchangeLargeMessages() {
        long count = LARGE_BYTES / Long.BYTES;
        ranks.sendrecv(out.slice(0, count), right, 0, in.slice(0, count), left, 0);
    }

    private static Span longs(int count) {
        return Span.of(ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.nativeOrder()))
                .as(ElementType.LONG);
    }
}
