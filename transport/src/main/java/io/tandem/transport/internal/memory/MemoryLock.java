package io.tandem.transport.internal.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Locks memory against swapping, but only where native access is enabled, so that a library user sees no warning. */
public final class MemoryLock {
    private static final @Nullable MethodHandle MLOCK = find("mlock");
    private static final @Nullable MethodHandle MUNLOCK = find("munlock");

    private MemoryLock() {}

    /** Returns whether the pages are now locked. {@code RLIMIT_MEMLOCK} is the usual reason why not. */
    public static boolean lock(MemorySegment memory) {
        return call(MLOCK, memory);
    }

    /** Undoes {@link #lock}. Unmapping does so too, but the C allocator may keep freed memory mapped. */
    public static void unlock(MemorySegment memory) {
        call(MUNLOCK, memory);
    }

    @SuppressWarnings("restricted") // Reached only where native access is enabled.
    private static @Nullable MethodHandle find(String name) {
        if (!MemoryLock.class.getModule().isNativeAccessEnabled()) {
            return null;
        }
        Linker linker = Linker.nativeLinker();
        MemorySegment function = linker.defaultLookup().find(name).orElse(null);
        return function == null
                ? null
                : linker.downcallHandle(function, FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG));
    }

    private static boolean call(@Nullable MethodHandle function, MemorySegment memory) {
        try {
            return function != null && (int) function.invokeExact(memory, memory.byteSize()) == 0;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("a C function threw a checked exception", e);
        }
    }
}
