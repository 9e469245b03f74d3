package io.tandem.internal.pool;

import java.lang.foreign.MemorySegment;

/**
 * Consecutive memory from which buffers are cut.
 *
 * @param number orders slabs by age; that of the shared file is 0
 */
record Slab(long number, MemorySegment memory) {}
