package io.tandem.transport.internal.memory;

import java.lang.foreign.Arena;

/** Frees registered memory, of which a user may wrongly have kept a raw view. */
public final class Arenas {
    private Arenas() {}

    /** Closes a shared arena, or leaks it if some channel is still reading or writing it. */
    public static void closeUnlessBusy(Arena arena) {
        try {
            arena.close();
        } catch (IllegalStateException _) {
            // The JDK refuses to free memory under a system call. A leak is safe, and must not fail the rest of a
            // close.
        }
    }
}
