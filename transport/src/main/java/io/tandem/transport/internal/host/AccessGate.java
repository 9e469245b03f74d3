package io.tandem.transport.internal.host;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;

/**
 * Counts the peers that are copying to or from a rank's registered memory, so that a rank whose job has failed can take
 * its buffers back. The word is negative once the gate is shut.
 */
public record AccessGate(MemorySegment word) {
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();
    /** A copy takes microseconds, but its process may have died in the middle. */
    private static final long LONGEST_COPY_NS = TimeUnit.MILLISECONDS.toNanos(500);

    /** Returns whether the caller may copy. If so, it must {@link #leave} afterwards. */
    public boolean enter() {
        if ((long) WORD.getAndAdd(word, 0L, 1L) < 0) {
            leave();
            return false;
        }
        return true;
    }

    public void leave() {
        var _ = (long) WORD.getAndAdd(word, 0L, -1L);
    }

    /** Lets nobody in any more, and waits for those inside. */
    public void shut() {
        var _ = (long) WORD.getAndBitwiseOr(word, 0L, Long.MIN_VALUE);
        long startNs = System.nanoTime();
        while ((long) WORD.getVolatile(word, 0L) != Long.MIN_VALUE && System.nanoTime() - startNs < LONGEST_COPY_NS) {
            Thread.onSpinWait();
        }
    }
}
