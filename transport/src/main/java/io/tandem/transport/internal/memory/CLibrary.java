package io.tandem.transport.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.platform.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Calls into the C library. Optional ones are made only where native access is enabled, so that a user sees no warning. */
public final class CLibrary {
    /** Linking costs tens of milliseconds, so it waits for the first use, and all functions share one shape. */
    private static final class Linked {
        @SuppressWarnings("restricted") // Reached only with a function that was found.
        static final MethodHandle CALL = Linker.nativeLinker().downcallHandle(shape());

        private Linked() {}
    }

    /** The same shape, for the rare call whose error matters. */
    private static final class LinkedWithErrno {
        @SuppressWarnings("restricted") // Reached only with a function that was found.
        static final MethodHandle CALL =
                Linker.nativeLinker().downcallHandle(shape(), Linker.Option.captureCallState("errno"));

        private LinkedWithErrno() {}
    }

    /** What a function returned, and {@code errno}, which means something only if it failed. */
    public record Outcome(long result, int errno) {}

    private CLibrary() {}

    /** Returns a function, or null if this system lacks it or native access is off. */
    public static @Nullable MemorySegment find(String name) {
        return CLibrary.class.getModule().isNativeAccessEnabled() ? findRequested(name) : null;
    }

    /** As {@link #find}, for what the user has asked for by name. Where native access is off, the JVM warns at the call. */
    public static @Nullable MemorySegment findRequested(String name) {
        return Platform.current().function(name);
    }

    /** Calls a function of up to six integers or addresses. They travel in registers, so it ignores those it lacks. */
    public static long call(MemorySegment function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) Linked.CALL.invokeExact(function, a, b, c, d, e, f);
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            throw new IllegalStateException("a C function threw a checked exception", thrown);
        }
    }

    /** As {@link #call}, but slower. */
    public static Outcome callWithErrno(MemorySegment function, long a, long b, long c, long d, long e, long f) {
        StructLayout layout = Linker.Option.captureStateLayout();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(layout);
            long result = (long) LinkedWithErrno.CALL.invokeExact(function, state, a, b, c, d, e, f);
            return new Outcome(result, state.get(JAVA_INT, layout.byteOffset(PathElement.groupElement("errno"))));
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            throw new IllegalStateException("a C function threw a checked exception", thrown);
        }
    }

    private static FunctionDescriptor shape() {
        return FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    }
}
