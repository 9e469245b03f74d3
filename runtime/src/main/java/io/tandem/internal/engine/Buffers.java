package io.tandem.internal.engine;

import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;

/** The checks that every call makes of the memory that it is given. */
public final class Buffers {
    private Buffers() {}

    /** Returns a span that the call will read. */
    @SuppressWarnings("ReferenceEquality") // The placeholder is known by its identity.
    public static MemorySpan source(Span span, String call) {
        MemorySpan memory = MemorySpan.of(span);
        if (span == Span.IN_PLACE) {
            throw new IllegalArgumentException(call + " cannot take Span.IN_PLACE here");
        }
        if (!memory.isAlive()) {
            throw new IllegalStateException(call + " was given " + span + ", whose arena is closed");
        }
        memory.requireOpen();
        return memory;
    }

    /** Returns a span that the call will write. */
    public static MemorySpan target(Span span, String call) {
        MemorySpan memory = source(span, call);
        if (memory.isReadOnly()) {
            throw new IllegalArgumentException(call + " cannot write to " + span + ", which is read-only");
        }
        return memory;
    }

    /** For a call that returns before the data has moved, which any thread may then do. */
    public static MemorySpan shared(MemorySpan memory, String call) {
        if (memory.isConfined()) {
            throw new IllegalArgumentException(
                    call + " cannot take memory of a confined arena, since another thread may"
                            + " have to move it. Allocate it from Arena.ofShared() or from the pool, session.pool()");
        }
        return memory;
    }

    /** For a blocking call: returns the span itself or, if no other thread may touch it, a copy. */
    public static MemorySpan sharedOrCopy(MemorySpan memory) {
        return memory.isConfined() ? memory.snapshot() : memory;
    }
}
