package io.tandem.transport.internal.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * Tells which memory lasts as long as it is referred to. Only that may be shown to the kernel or another process, which could not
 * know that a user has closed its arena. The JDK has no such question, but each kind of scope has a class of its own.
 */
public final class Scopes {
    private static final Class<?> OF_BUFFER =
            kindOf(MemorySegment.ofBuffer(ByteBuffer.allocateDirect(1)).scope());
    private static final Class<?> AUTOMATIC = kindOf(Arena.ofAuto().scope());
    private static final Class<?> GLOBAL = kindOf(Arena.global().scope());

    private Scopes() {}

    public static boolean isNeverClosed(MemorySegment memory) {
        Class<?> kind = memory.scope().getClass();
        return kind == OF_BUFFER || kind == AUTOMATIC || kind == GLOBAL;
    }

    /** Should a later JDK use one class for closeable scopes too, nothing counts as safe. */
    private static Class<?> kindOf(MemorySegment.Scope scope) {
        try (Arena closeable = Arena.ofConfined()) {
            return scope.getClass() == closeable.scope().getClass() ? Void.class : scope.getClass();
        }
    }
}
