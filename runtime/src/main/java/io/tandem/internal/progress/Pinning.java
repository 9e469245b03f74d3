package io.tandem.internal.progress;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.transport.internal.memory.CLibrary;
import io.tandem.transport.internal.platform.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** Pins threads to cores. */
final class Pinning {
    private static final int THIS_THREAD = 0;

    private Pinning() {}

    /** Confines the present thread, and those that it starts from now on, to this core. */
    static void pinCurrentThread(int core) {
        MemorySegment setAffinity = CLibrary.findRequested("sched_setaffinity");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocate(JAVA_LONG, core / Long.SIZE + 1);
            mask.setAtIndex(JAVA_LONG, core / Long.SIZE, 1L << (core % Long.SIZE));
            if (setAffinity == null
                    || (int) CLibrary.call(setAffinity, THIS_THREAD, mask.byteSize(), mask.address(), 0, 0, 0) != 0) {
                throw new IllegalStateException("this system did not pin the thread to core " + core);
            }
        }
    }

    static void requireAllowed(int core) {
        BitSet allowed = Platform.current().allowedCores();
        if (core < 0 || !allowed.get(core)) {
            throw new IllegalArgumentException(
                    "cannot pin the dedicated thread to core " + core + ": this process may use only " + allowed);
        }
    }
}
