package io.tandem.transport.internal.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Locks memory against swapping, where native access is enabled. */
public final class MemoryLock {
    private static final @Nullable MemorySegment MLOCK = CLibrary.find("mlock");
    private static final @Nullable MemorySegment MUNLOCK = CLibrary.find("munlock");

    private MemoryLock() {}

    /** Returns whether the pages are now locked. {@code RLIMIT_MEMLOCK} is the usual reason why not. */
    public static boolean lock(MemorySegment memory) {
        return call(MLOCK, memory);
    }

    /** Undoes {@link #lock}. Unmapping does so too, but the C allocator may keep freed memory mapped. */
    public static void unlock(MemorySegment memory) {
        call(MUNLOCK, memory);
    }

    private static boolean call(@Nullable MemorySegment function, MemorySegment memory) {
        return function != null && (int) CLibrary.call(function, memory.address(), memory.byteSize(), 0, 0, 0, 0) == 0;
    }
}
