package io.tandem.internal.data;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Payload;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A span whose arena the user can close while a request owns it. A link cannot stop in the middle of a frame, so a copy
 * then does nothing, and whoever made this must ask {@link #hasPerished} before anyone believes the data.
 */
public final class Perishable implements Payload {
    private final MemorySpan span;
    private boolean perished;

    private Perishable(MemorySpan span) {
        this.span = span;
    }

    /** Returns the payload itself if its memory will stay. */
    public static Payload guard(Payload data) {
        return data instanceof MemorySpan span && span.mayVanish() ? new Perishable(span) : data;
    }

    /** Returns whether a copy to or from a payload has been left out. */
    public static boolean hasPerished(Payload data) {
        return data instanceof Perishable guarded && guarded.perished;
    }

    /** Copies a range to the heap, where it is safe. */
    public Bytes rescue(long offset, int length) {
        Bytes copy = Bytes.of(new byte[length]);
        pack(offset, copy.contiguous(), 0, length);
        return copy;
    }

    @Override
    public long byteSize() {
        return span.byteSize();
    }

    @Override
    public void pack(long offset, MemorySegment target, long targetOffset, long length) {
        try {
            span.pack(offset, target, targetOffset, length);
        } catch (IllegalStateException e) {
            perish(e);
        }
    }

    @Override
    public void unpack(long offset, MemorySegment source, long sourceOffset, long length) {
        try {
            span.unpack(offset, source, sourceOffset, length);
        } catch (IllegalStateException e) {
            perish(e);
        }
    }

    @Override
    public @Nullable MemorySegment contiguous() {
        return span.contiguous();
    }

    @Override
    public @Nullable MemorySegment offHeap() {
        return null;
    }

    private void perish(IllegalStateException cause) {
        if (span.isAlive()) {
            throw cause;
        }
        perished = true;
    }
}
