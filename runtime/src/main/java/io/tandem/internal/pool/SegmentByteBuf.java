package io.tandem.internal.pool;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledDirectByteBuf;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * Makes a direct {@link ByteBuf} over memory that Netty does not own. Where Unsafe is allowed, {@code
 * Unpooled.wrappedBuffer} would use the raw address and crash the JVM once the memory is gone; this always has the JDK
 * check its arena. The Netty is the program's, 4.1 or 4.2, and no other class may need it in order to load.
 */
final class SegmentByteBuf {
    private SegmentByteBuf() {}

    /** Returns a view of an off-heap segment, with all its bytes readable. */
    static ByteBuf wrap(MemorySegment segment) {
        return new View(segment.asByteBuffer());
    }

    private static final class View extends UnpooledDirectByteBuf {
        View(ByteBuffer memory) {
            super(UnpooledByteBufAllocator.DEFAULT, memory, memory.capacity());
        }
    }
}
