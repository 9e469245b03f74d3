package io.tandem.cannon.internal.shift;

import io.tandem.BufferPool;
import io.tandem.ElementType;
import io.tandem.Span;
import io.tandem.cannon.internal.kernel.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Room for one panel in transit. */
record Slot(MemorySegment memory, Span span, Runnable release) {
    /** Takes the room from the pool if it fits there, and otherwise from the system. */
    static Slot acquire(BufferPool pool, long bytes) {
        return pool.tryAcquire(bytes)
                .map(buffer -> new Slot(buffer.segment(), buffer.span(ElementType.DOUBLE), buffer::close))
                .orElseGet(() -> allocate(bytes));
    }

    @SuppressWarnings("MustBeClosedChecker") // Releasing the slot closes its arena.
    private static Slot allocate(long bytes) {
        Arena arena = Arena.ofShared();
        MemorySegment memory = arena.allocate(bytes, Double.BYTES);
        return new Slot(memory, Span.of(memory, ElementType.DOUBLE), arena::close);
    }

    /** Returns the start of this slot, as much as a dense block in it takes. */
    Span spanOf(Block block) {
        return span.slice(0, block.rows() * block.columns() * block.field().width());
    }
}
