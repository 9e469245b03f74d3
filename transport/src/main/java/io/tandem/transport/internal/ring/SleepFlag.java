package io.tandem.transport.internal.ring;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Tells those who write to a rank's rings that it is asleep. The sleeper raises the flag and then looks at its rings; a
 * writer publishes and then looks at the flag. So at least one of them sees the other.
 */
public final class SleepFlag {
    private final Words word;

    public SleepFlag(MemorySegment word) {
        this.word = new Words(word);
    }

    public void raise() {
        word.setRelease(0, 1);
        VarHandle.fullFence();
    }

    public void lower() {
        word.setRelease(0, 0);
    }

    /** After publishing: returns whether this writer is the one that must wake the rank. */
    public boolean claimWakeUp() {
        VarHandle.fullFence();
        return word.getAcquire(0) != 0 && word.clear(0);
    }
}
