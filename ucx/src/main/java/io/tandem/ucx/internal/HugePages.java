package io.tandem.ucx.internal;

import io.tandem.transport.internal.memory.CLibrary;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Huge pages for memory that is about to be registered, as UCX takes for its own. The kernel then has far fewer to pin. */
final class HugePages {
    static final long BYTES = 2 * 1024 * 1024;

    private static final @Nullable MemorySegment MADVISE = CLibrary.findRequested("madvise");

    /** MADV_COLLAPSE, which works on pages that are already there. Linux has it since 6.1. */
    private static final int COLLAPSE = 25;

    private HugePages() {}

    /** A refusal only costs speed. */
    static void request(MemorySegment memory) {
        long start = (memory.address() + BYTES - 1) & -BYTES;
        long end = (memory.address() + memory.byteSize()) & -BYTES;
        if (MADVISE != null && start < end) {
            CLibrary.call(MADVISE, start, end - start, COLLAPSE, 0, 0, 0);
        }
    }
}
