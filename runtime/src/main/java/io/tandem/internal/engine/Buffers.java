package io.tandem.internal.engine;

import io.tandem.Span;
import io.tandem.TandemException.Reason;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Side;

/** The checks that every call makes of the memory that it is given. */
public final class Buffers {
    public static final Failure ARENA_CLOSED = new Failure(Reason.ARENA_CLOSED, "the arena of its buffer was closed");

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

    /** Checks that all the memory of a collective's side can still be used. */
    public static void requireOpen(Side side, String call) {
        for (int i = 0; i < side.memories(); i++) {
            source(side.memoryOf(i), call);
        }
    }

    /** Returns whether the arenas of a collective's side are still open. */
    public static boolean isAlive(Side side) {
        for (int i = 0; i < side.memories(); i++) {
            if (!side.memoryOf(i).isAlive()) {
                return false;
            }
        }
        return true;
    }

    /** Returns a span that the call will write. */
    public static MemorySpan target(Span span, String call) {
        MemorySpan memory = source(span, call);
        if (memory.isReadOnly()) {
            throw new IllegalArgumentException(call + " cannot write to " + span + ", which is read-only");
        }
        if (memory.namesAByteTwice()) {
            throw new IllegalArgumentException(
                    call + " cannot write to " + span + ", which names a byte twice, so that values would be lost");
        }
        return memory;
    }

    /** For a call that returns before the data has moved, which any thread may then do. */
    public static <S extends Side> S shared(S memory, String call) {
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
