package io.tandem.transport.internal.ring;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Tells those who write to a rank's rings that it is asleep. The sleeper raises the flag and then looks at its rings; a
 * writer publishes and then looks at the flag. So at least one of them sees the other.
 */
public record SleepFlag(MemorySegment word) {
    public void raise() {
        Ring.WORD.setVolatile(word, 0L, 1L);
    }

    public void lower() {
        Ring.WORD.setVolatile(word, 0L, 0L);
    }

    /** After publishing: returns whether this writer is the one that must wake the rank. */
    public boolean claimWakeUp() {
        VarHandle.fullFence();
        return (long) Ring.WORD.getVolatile(word, 0L) != 0 && (long) Ring.WORD.getAndSet(word, 0L, 0L) != 0;
    }
}
