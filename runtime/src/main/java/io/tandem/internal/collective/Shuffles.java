package io.tandem.internal.collective;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Shuffled;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.data.BlockList;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** Exchanges whose receivers do not know their counts: an alltoall of the sizes, and then an alltoallv. */
public final class Shuffles {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private Shuffles() {}

    public static <A> Shuffled<A> intoArray(Communicator ranks, Blocks send, IntFunction<A> newArray) {
        long elementBytes = Span.ofArray(newArray.apply(0)).layout().byteSize();
        long[] sizes = incomingSizes(ranks, send);
        long length = Arrays.stream(sizes).sum() / elementBytes;
        if (length > LONGEST_ARRAY) {
            throw new IllegalArgumentException("rank " + ranks.rank() + ": shuffle would receive " + length
                    + " elements, more than an array holds; use shuffleInto");
        }
        A values = newArray.apply((int) length);
        return new Shuffled<>(values, exchange(ranks, send, sizes, Span.ofArray(values)));
    }

    public static Blocks intoSpan(Communicator ranks, Blocks send, LongFunction<Span> newSpan) {
        long[] sizes = incomingSizes(ranks, send);
        return exchange(ranks, send, sizes, newSpan.apply(Arrays.stream(sizes).sum()));
    }

    private static long[] incomingSizes(Communicator ranks, Blocks send) {
        if (send.size() != ranks.size()) {
            throw new IllegalArgumentException("rank " + ranks.rank() + ": shuffle needs " + ranks.size()
                    + " send blocks, but was given " + send.size());
        }
        long[] sizes = new long[ranks.size()];
        ranks.alltoall(Span.of(BlockList.of(send).byteSizes()), Span.of(sizes));
        return sizes;
    }

    private static Blocks exchange(Communicator ranks, Blocks send, long[] sizes, Span room) {
        long elementBytes = Math.max(1, room.layout().byteSize());
        long[] counts = Arrays.stream(sizes).map(bytes -> bytes / elementBytes).toArray();
        Blocks receive = Blocks.of(room, counts);
        try {
            ranks.alltoallv(send, receive);
        } catch (TandemException e) {
            if (e.reason() != Reason.MISMATCH) {
                throw e;
            }
            throw new TandemException(
                    Reason.MISMATCH, e.getMessage() + "; a shuffle receives whole elements of " + room.layout(), e);
        }
        return receive;
    }
}
