package io.tandem.transport.internal;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the payload of the frame now arriving goes. Bytes past the wanted length are dropped. */
public final class Sink {
    private Payload target = Bytes.NONE;
    private long offset;
    private long wanted;

    /** Directs the next {@code length} bytes into {@code target}, from {@code offset} on. */
    public void aim(Payload target, long offset, long length) {
        if (length != 0) {
            Objects.checkFromIndexSize(offset, length, target.byteSize());
        }
        this.target = target;
        this.offset = offset;
        this.wanted = length;
    }

    /** Lets go of the target, even in the middle of a frame. */
    public void discard() {
        aim(Bytes.NONE, 0, 0);
    }

    /** Takes the next piece of the payload. */
    public void accept(MemorySegment source, long sourceOffset, long length) {
        long kept = Math.min(length, wanted);
        if (kept > 0) {
            target.unpack(offset, source, sourceOffset, kept);
            advance(kept);
        }
    }

    /** Returns how many more bytes the target takes. */
    public long wanted() {
        return wanted;
    }

    /** Returns where in the target the next byte goes. */
    public long offset() {
        return offset;
    }

    /** Returns the target's memory, if the kernel could write there itself. */
    public @Nullable MemorySegment offHeapTarget() {
        return target.offHeap();
    }

    /** Notes that bytes were written into {@link #offHeapTarget()}. */
    public void advance(long length) {
        offset += length;
        wanted -= length;
    }
}
