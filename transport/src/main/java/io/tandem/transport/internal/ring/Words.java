package io.tandem.transport.internal.ring;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Aligned words of memory that two ranks share. They are reached through a buffer and fences, because each use of a
 * segment's accessors takes the JIT several times as long to compile, and runs far slower until it has.
 */
final class Words {
    private final ByteBuffer memory;

    Words(MemorySegment segment) {
        memory = segment.asByteBuffer().order(ByteOrder.nativeOrder());
    }

    long get(int offset) {
        return memory.getLong(offset);
    }

    void set(int offset, long value) {
        memory.putLong(offset, value);
    }

    long getAcquire(int offset) {
        long value = get(offset);
        VarHandle.acquireFence();
        return value;
    }

    void setRelease(int offset, long value) {
        VarHandle.releaseFence();
        set(offset, value);
    }

    /** Sets a word to zero atomically, and returns whether it was not. */
    boolean clear(int offset) {
        return (long) Atomic.WORD.getAndSet(memory, offset, 0L) != 0;
    }

    /** Linked only when a rank first has to wake another. */
    private static final class Atomic {
        static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    }
}
