package io.tandem.transport.internal;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Data as links and protocols see it: a run of packed bytes, however they lie in memory. A range may begin or end in
 * the middle of an element.
 */
public interface Payload {
    long byteSize();

    /** Copies the packed bytes from {@code offset} on to {@code target}. */
    void pack(long offset, MemorySegment target, long targetOffset, long length);

    /** Stores bytes of {@code source} as the packed bytes from {@code offset} on. */
    void unpack(long offset, MemorySegment source, long sourceOffset, long length);

    /** Returns the memory itself, of exactly {@link #byteSize} bytes, if it already lies packed. */
    @Nullable
    MemorySegment contiguous();

    /** Returns the memory itself, if a socket may work on it: it is off the heap, lies packed, and will stay. */
    default @Nullable MemorySegment offHeap() {
        MemorySegment memory = contiguous();
        return memory != null && memory.isNative() ? memory : null;
    }
}
