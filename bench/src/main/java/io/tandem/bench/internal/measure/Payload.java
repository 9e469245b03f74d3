package io.tandem.bench.internal.measure;

import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The contents of a message: a series of longs, cut off at any byte. Payloads of different rounds differ in every
 * long, so data that is stale, misplaced or from the wrong rank fails the check.
 */
record Payload(long first, long step) {
    private static final long ROUND = 0x9E3779B97F4A7C15L;
    private static final long SOURCE = 0xC2B2AE3D27D4EB4FL;
    private static final long DESTINATION = 0x165667B19E3779F9L;
    private static final long STEP = 0x27D4EB2F165667C5L;

    /** Returns what {@code source} sends to {@code destination} in a round. */
    static Payload of(long round, int source, int destination) {
        return new Payload((round + 1) * ROUND + source * SOURCE + destination * DESTINATION, STEP);
    }

    /** Returns the sum of two payloads, long by long. */
    Payload plus(Payload other) {
        return new Payload(first + other.first, step + other.step);
    }

    void writeTo(Span span) {
        MemorySegment memory = span.segment().orElseThrow();
        long longs = memory.byteSize() / Long.BYTES;
        for (long i = 0; i < longs; i++) {
            memory.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i, first + i * step);
        }
        for (long at = longs * Long.BYTES; at < memory.byteSize(); at++) {
            memory.set(ValueLayout.JAVA_BYTE, at, tailByte(at));
        }
    }

    /** Throws an {@link IllegalStateException} unless every byte of {@code span} is this payload's. */
    void verify(Span span) {
        MemorySegment memory = span.segment().orElseThrow();
        long longs = memory.byteSize() / Long.BYTES;
        for (long i = 0; i < longs; i++) {
            if (memory.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i) != first + i * step) {
                throw wrong(memory, i * Long.BYTES);
            }
        }
        for (long at = longs * Long.BYTES; at < memory.byteSize(); at++) {
            if (memory.get(ValueLayout.JAVA_BYTE, at) != tailByte(at)) {
                throw wrong(memory, at);
            }
        }
    }

    private byte tailByte(long at) {
        return (byte) ((first + at / Long.BYTES * step) >>> (at % Long.BYTES * Byte.SIZE));
    }

    private static IllegalStateException wrong(MemorySegment memory, long at) {
        return new IllegalStateException("A message of " + memory.byteSize()
                + " bytes arrived with wrong data near byte " + at + ", so its time is not reported");
    }
}
