package io.tandem.internal.reduce;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.agrona.collections.Long2ObjectHashMap;

/** The memory that a user's reduction sees. It is off the heap, so that it is both aligned and viewable as a buffer. */
final class UserOperands {
    static final int CHUNK_BYTES = 64 * 1024;

    /** A collective's steps differ in size, but a program that repeats itself has few sizes. */
    private static final int SIZES_KEPT = 64;

    record Views(MemorySegment left, MemorySegment right) {}

    private final Long2ObjectHashMap<Views> viewsBySize = new Long2ObjectHashMap<>();
    private Views whole = new Views(MemorySegment.NULL, MemorySegment.NULL);

    /** Returns two segments of exactly this size, which share their memory with those of other sizes. */
    Views ofSize(long bytes) {
        Views views = viewsBySize.get(bytes);
        if (views == null) {
            if (whole.left.byteSize() < bytes) {
                grow(Math.max(bytes, Math.min(2 * whole.left.byteSize(), CHUNK_BYTES)));
            } else if (viewsBySize.size() == SIZES_KEPT) {
                viewsBySize.clear();
            }
            views = new Views(whole.left.asSlice(0, bytes), whole.right.asSlice(0, bytes));
            viewsBySize.put(bytes, views);
        }
        return views;
    }

    private void grow(long bytes) {
        Arena arena = Arena.ofAuto();
        whole = new Views(arena.allocate(bytes, Long.BYTES), arena.allocate(bytes, Long.BYTES));
        viewsBySize.clear();
    }
}
