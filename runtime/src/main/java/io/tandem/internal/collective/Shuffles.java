package io.tandem.internal.collective;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Shuffled;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.data.BlockList;
import io.tandem.internal.data.MemorySpan;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Exchanges whose receivers do not know their counts: an alltoall of the sizes, and then an alltoallv. */
public final class Shuffles {
    private Shuffles() {}

    public static <A> Shuffled<A> intoArray(Communicator ranks, Blocks send, IntFunction<A> newArray) {
        long elementBytes = Span.ofArray(newArray.apply(0)).layout().byteSize();
        long[] sizes = incomingSizes(ranks, send);
        Shuffled<A> shuffled = makeRoom(ranks, send, () -> {
            long length = Arrays.stream(sizes).sum() / elementBytes;
            if (length > MemorySpan.LONGEST_ARRAY) {
                throw refusal(
                        ranks, "would receive " + length + " elements, more than an array holds; use shuffleInto");
            }
            A values = newArray.apply((int) length);
            return new Shuffled<>(values, divide(ranks, send, Span.ofArray(values), sizes));
        });
        ranks.alltoallv(send, shuffled.blocks());
        return shuffled;
    }

    public static Blocks intoSpan(Communicator ranks, Blocks send, LongFunction<Span> newSpan) {
        long[] sizes = incomingSizes(ranks, send);
        Blocks receive = makeRoom(
                ranks,
                send,
                () -> divide(ranks, send, newSpan.apply(Arrays.stream(sizes).sum()), sizes));
        ranks.alltoallv(send, receive);
        return receive;
    }

    private static long[] incomingSizes(Communicator ranks, Blocks send) {
        if (send.size() != ranks.size()) {
            throw refusal(ranks, "needs " + ranks.size() + " send blocks, but was given " + send.size());
        }
        long[] sizes = new long[ranks.size()];
        try {
            ranks.alltoall(Span.of(BlockList.of(send).byteSizes()), Span.of(sizes));
        } catch (TandemException e) {
            if (e.reason() == Reason.INTERRUPTED || e.reason() == Reason.PEER_INTERRUPTED) {
                onlySend(ranks, send, e);
            }
            throw e;
        }
        return sizes;
    }

    private static <T> T makeRoom(Communicator ranks, Blocks send, Supplier<T> room) {
        try {
            return room.get();
        } catch (RuntimeException | OutOfMemoryError noRoom) {
            onlySend(ranks, send, noRoom);
            throw noRoom;
        }
    }

    /** Other ranks may have their sizes and so be bound to the alltoallv, which a rank that has failed must make too. */
    private static void onlySend(Communicator ranks, Blocks send, Throwable failure) {
        Span[] outgoing = new Span[ranks.size()];
        Arrays.setAll(outgoing, peer -> peer == ranks.rank() ? Span.EMPTY : send.get(peer));
        try {
            ranks.alltoallv(Blocks.of(outgoing), Blocks.even(Span.EMPTY, ranks.size()));
        } catch (TandemException turnedAway) {
            failure.addSuppressed(turnedAway);
        }
    }

    private static Blocks divide(Communicator ranks, Blocks send, Span room, long[] sizes) {
        long total = Arrays.stream(sizes).sum();
        long elementBytes = Math.max(1, room.layout().byteSize());
        long[] counts = new long[sizes.length];
        for (int peer = 0; peer < sizes.length; peer++) {
            if (sizes[peer] % elementBytes != 0) {
                throw refusal(
                        ranks,
                        "would receive %d bytes from rank %d, which is no whole number of %s"
                                .formatted(sizes[peer], peer, room.layout()));
            }
            counts[peer] = sizes[peer] / elementBytes;
        }
        if (room.byteSize() < total) {
            throw refusal(ranks, "would receive " + total + " bytes, but was given room for " + room.byteSize());
        }
        Blocks blocks = Blocks.of(room, counts);
        BlockList.of(blocks).checkReceivable();
        if (BlockList.of(send).overlaps(BlockList.of(blocks))) {
            throw refusal(ranks, "was given room that overlaps the blocks that it sends");
        }
        return blocks;
    }

    private static IllegalArgumentException refusal(Communicator ranks, String cause) {
        return new IllegalArgumentException("rank " + ranks.rank() + ": shuffle " + cause);
    }
}
