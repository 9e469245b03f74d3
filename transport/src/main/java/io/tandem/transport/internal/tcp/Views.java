package io.tandem.transport.internal.tcp;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Shows off-heap memory to a socket, which takes only buffers. The last few are kept, so that a program that uses the same
 * memory again makes no garbage; but weakly, so that none keeps the memory alive.
 */
final class Views {
    private static final int KEPT = 4;

    private record View(MemorySegment memory, ByteBuffer buffer) {}

    private final @Nullable WeakReference<?>[] kept = new WeakReference<?>[KEPT];
    private int oldest;

    /** Returns a buffer whose remaining bytes are the range. The next call may move it. */
    @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"
    }) // Equal segments may differ in size and arena.
    ByteBuffer of(MemorySegment memory, long offset, int length) {
        if (memory.byteSize() > Integer.MAX_VALUE - Long.BYTES) {
            return memory.asSlice(offset, length).asByteBuffer();
        }
        for (WeakReference<?> reference : kept) {
            if (reference != null && reference.get() instanceof View view && view.memory() == memory) {
                return view.buffer().limit((int) offset + length).position((int) offset);
            }
        }
        ByteBuffer buffer = memory.asByteBuffer();
        kept[oldest] = new WeakReference<>(new View(memory, buffer));
        oldest = (oldest + 1) % KEPT;
        return buffer.limit((int) offset + length).position((int) offset);
    }
}
