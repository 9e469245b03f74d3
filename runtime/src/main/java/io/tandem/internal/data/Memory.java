package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The array, buffer or segment behind a span and all its views, as bytes in native order. */
sealed interface Memory permits PlainMemory, SwappedMemory, BooleanMemory, RowsMemory {
    long byteSize();

    /** Returns the segment that holds the bytes, in whatever order, or null for a {@code boolean[]} and for rows. */
    @Nullable
    MemorySegment segment();

    /** Returns whether only one thread may touch the memory. */
    boolean isConfined();

    /** Returns the address of the first byte, which on the heap is an offset into {@link #base()}. */
    default long address() {
        MemorySegment segment = segment();
        return segment == null ? 0 : segment.address();
    }

    /** Returns the array that holds writable memory, or null if it is off the heap. */
    default @Nullable Object base() {
        MemorySegment segment = segment();
        return segment == null ? null : segment.heapBase().orElse(null);
    }

    /** Returns whether an address that both memories contain means the same byte in both. */
    @SuppressWarnings("ReferenceEquality") // Two arrays are the same memory only if they are one object.
    default boolean sharesAddressesWith(Memory other) {
        MemorySegment mine = segment();
        MemorySegment theirs = other.segment();
        if (mine == null || theirs == null) {
            return mine == null && theirs == null && base() == other.base();
        }
        // A read-only segment hides its array, but this comparison still sees it.
        return mine.isNative()
                ? theirs.isNative()
                : mine.asOverlappingSlice(theirs).isPresent();
    }

    /** Moves one run between this memory and {@code packed}. */
    void move(Direction direction, long at, MemorySegment packed, long packedAt, long length);

    /** Moves runs that start {@code stride} bytes apart here and lie end to end in {@code packed}. */
    default void moveRuns(
            Direction direction, long at, long stride, MemorySegment packed, long packedAt, long runBytes, long runs) {
        for (long i = 0; i < runs; i++) {
            move(direction, at + i * stride, packed, packedAt + i * runBytes, runBytes);
        }
    }
}
