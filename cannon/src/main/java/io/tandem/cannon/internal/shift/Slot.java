package io.tandem.cannon.internal.shift;

import io.tandem.BufferPool;
import io.tandem.ElementType;
import io.tandem.Span;
import io.tandem.cannon.internal.kernel.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Room for one panel in transit. */
public record Slot(MemorySegment memory, Span span, Runnable release) {
    /** A pool's first buffer takes longer to map and lock than a product of smaller panels takes in all. */
    private static final long LEAST_POOLED_BYTES = 1 << 20;

    /** Takes little room from the heap. More comes from the pool if it fits there, and otherwise from the system. */
    public static Slot acquire(BufferPool pool, long bytes, ElementType type) {
        if (bytes < LEAST_POOLED_BYTES) {
            MemorySegment array = MemorySegment.ofArray(new double[(int) Math.ceilDiv(bytes, Double.BYTES)]);
            return new Slot(array, Span.of(array, type), () -> {});
        }
        return pool.tryAcquire(bytes)
                .map(buffer -> new Slot(buffer.segment(), buffer.span(type), buffer::close))
                .orElseGet(() -> allocate(bytes, type));
    }

    @SuppressWarnings("MustBeClosedChecker") // Releasing the slot closes its arena.
    private static Slot allocate(long bytes, ElementType type) {
        Arena arena = Arena.ofShared();
        MemorySegment memory = arena.allocate(bytes, Double.BYTES);
        return new Slot(memory, Span.of(memory, type), arena::close);
    }

    /** Returns the start of this slot, as much as a dense block in it takes. */
    Span spanOf(Block block) {
        return span.slice(0, block.rows() * block.columns() * block.field().width());
    }
}
