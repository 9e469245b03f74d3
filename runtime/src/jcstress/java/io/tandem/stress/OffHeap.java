package io.tandem.stress;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Zeroed memory for millions of states. It comes in slabs, because the collector frees each allocation slowly. */
final class OffHeap {
    private static final int SLAB_BYTES = 1 << 20;

    private static MemorySegment rest = MemorySegment.NULL;

    private OffHeap() {}

    static synchronized MemorySegment words(int count) {
        long bytes = (long) count * Long.BYTES;
        if (rest.byteSize() < bytes) {
            rest = Arena.ofAuto().allocate(SLAB_BYTES, Long.BYTES);
        }
        MemorySegment taken = rest.asSlice(0, bytes);
        rest = rest.asSlice(bytes);
        return taken;
    }
}
