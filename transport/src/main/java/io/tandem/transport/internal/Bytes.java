package io.tandem.transport.internal;

import java.lang.foreign.MemorySegment;

/** A payload that is simply a segment. */
public record Bytes(MemorySegment contiguous) implements Payload {
    public static final Bytes NONE = of(new byte[0]);

    public static Bytes of(byte[] array) {
        return new Bytes(MemorySegment.ofArray(array));
    }

    /** Every message's data passes through here, so that the JIT has the JDK's long method to compile only once. */
    public static void copy(
            MemorySegment source, long sourceOffset, MemorySegment target, long targetOffset, long length) {
        MemorySegment.copy(source, sourceOffset, target, targetOffset, length);
    }

    @Override
    public long byteSize() {
        return contiguous.byteSize();
    }

    @Override
    public void pack(long offset, MemorySegment target, long targetOffset, long length) {
        copy(contiguous, offset, target, targetOffset, length);
    }

    @Override
    public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
        copy(source, sourceOffset, contiguous, offset, length);
    }
}
