package io.tandem.bench.internal.measure;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.PoolBuffer;
import io.tandem.Reduction;
import io.tandem.Session;
import io.tandem.Span;
import io.tandem.bench.internal.Memory;
import io.tandem.bench.internal.Refusal;
import io.tandem.bench.internal.Sizes;
import io.tandem.cannon.internal.experiment.Room;
import java.lang.foreign.Arena;

/** Bytes of some kind of memory, and the way to give them back. */
record Buffer(Span span, Runnable release) implements AutoCloseable {
    /** Less cannot exhaust a host, and checking would run collectives ahead of a job's first call. */
    private static final long TRIFLING_BYTES = 32 * Sizes.MIB;

    private static final int ALIGNMENT = 64;

    @SuppressWarnings("MustBeClosedChecker") // The buffer closes the arena.
    static Buffer allocate(Session session, Memory memory, long bytes) {
        return switch (memory) {
            case POOL -> {
                PoolBuffer lent = session.pool().acquire(bytes);
                yield new Buffer(lent.span(ElementType.BYTE), lent::close);
            }
            case DIRECT -> {
                Arena arena = Arena.ofShared();
                yield new Buffer(Span.of(arena.allocate(bytes, ALIGNMENT)), arena::close);
            }
            case HEAP -> {
                long[] array = new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))];
                yield new Buffer(Span.of(array).as(ElementType.BYTE).slice(0, bytes), () -> {});
            }
        };
    }

    /** Refuses, on all ranks, if any has no room for the bytes that it asks for. All must ask for the same. */
    static void requireRoom(Communicator ranks, Memory memory, long bytes) {
        long limit = switch (memory) {
            case POOL -> ranks.session().pool().limit();
            // Large arrays must fit the old generation.
            case HEAP -> Runtime.getRuntime().maxMemory() / 2;
            case DIRECT -> Long.MAX_VALUE;
        };
        long[] least = {limit};
        if (bytes > TRIFLING_BYTES) {
            Room.require(ranks, bytes);
            ranks.allreduce(Span.of(least), Reduction.MIN);
        }
        if (bytes > least[0]) {
            throw new Refusal("this size needs " + bytes + " bytes of a rank's " + memory + ", which has room for "
                    + least[0] + "; choose a smaller size"
                    + (memory == Memory.POOL ? ", or raise TANDEM_POOL_LIMIT" : ""));
        }
    }

    @Override
    public void close() {
        release.run();
    }
}
