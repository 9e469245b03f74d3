package io.tandem.bench.internal.measure;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.Target;
import io.tandem.Window;
import java.util.Arrays;

/**
 * Who gets what of the root's buffer in one round of {@link SendOnce}.
 *
 * @param same whether every receiver gets the whole buffer, or each an equal part of its own
 */
record Delivery(Communicator world, boolean same, long bytes, long round) {
    static final int ROOT = 0;

    /** Returns the bytes that each receiver gets. */
    long partBytes() {
        return same ? bytes : bytes / (world.size() - 1);
    }

    void write(Span whole) {
        for (int receiver = 1; receiver < (same ? 2 : world.size()); receiver++) {
            payloadOf(receiver).writeTo(whole.slice(offsetOf(receiver), partBytes()));
        }
    }

    /** Returns the call that sends the root's {@code whole} into each receiver's {@code part}. */
    Runnable bySending(Span whole, Span part) {
        boolean isRoot = world.rank() == ROOT;
        if (same) {
            return () -> world.broadcast(isRoot ? whole : part, ROOT);
        }
        long[] counts = new long[world.size()];
        Arrays.fill(counts, 1, counts.length, partBytes());
        Blocks blocks = isRoot ? Blocks.of(whole, counts) : Blocks.EMPTY;
        return () -> world.scatterv(blocks, part, ROOT);
    }

    /** Returns the call by which each receiver fetches its {@code part} from the root's window. */
    Runnable byFetching(Window window, Span part) {
        return () -> {
            if (world.rank() != ROOT) {
                window.get(part, Target.at(ROOT, offsetOf(world.rank())));
            }
            window.fence();
        };
    }

    /** Returns the time of a call, which must have brought every receiver its part anew. */
    long timeNs(Runnable call, Span part) {
        Payload.of(round + 1, ROOT, ROOT).writeTo(part);
        long ns = Samples.slowestNs(world, call);
        payloadOf(world.rank()).verify(part);
        return ns;
    }

    private long offsetOf(int receiver) {
        return same ? 0 : (receiver - 1) * partBytes();
    }

    private Payload payloadOf(int receiver) {
        return Payload.of(round, ROOT, same ? ROOT : receiver);
    }
}
