package io.tandem.transport.internal.host;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * One rank's way into another's memory, which that owner can shut when it wants its buffers back. Each side writes its
 * word and then reads the other's, so either the visitor stays out or the owner knows that it is in.
 *
 * @param shutFlag the owner's word, for all its visitors
 * @param whereabouts the visitor's word, which holds the number of the owner that it is with
 * @param owner that number, which is not zero
 */
public record AccessGate(MemorySegment shutFlag, MemorySegment whereabouts, long owner) {
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    /** Returns whether the caller may copy. If so, it must {@link #leave} afterwards. */
    public boolean enter() {
        WORD.setVolatile(whereabouts, 0L, owner);
        if ((long) WORD.getVolatile(shutFlag, 0L) != 0) {
            leave();
            return false;
        }
        return true;
    }

    public void leave() {
        WORD.setVolatile(whereabouts, 0L, 0L);
    }

    /** Lets nobody in any more. Returns whether the visitor is out. */
    public boolean shut() {
        WORD.setVolatile(shutFlag, 0L, 1L);
        return (long) WORD.getVolatile(whereabouts, 0L) != owner;
    }
}
