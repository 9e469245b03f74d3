package mpi;

import io.tandem.ElementType;
import io.tandem.Span;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the memory before a slice, which a negative stride or displacement may reach. A direct buffer does not tell what it
 * was cut from, so {@link MPI#slice} notes that here, for as long as the slice lives.
 */
final class Slices {
    private static final Map<Key, Buffer> WHOLE_BY_SLICE = new ConcurrentHashMap<>();
    private static final ReferenceQueue<Buffer> COLLECTED = new ReferenceQueue<>();

    /** Compares by identity, since buffers compare their contents. */
    private static final class Key extends WeakReference<Buffer> {
        private final int hash;

        Key(Buffer slice) {
            super(slice, COLLECTED);
            hash = System.identityHashCode(slice);
        }

        @Override
        public boolean equals(Object other) {
            Buffer slice = get();
            return this == other || (slice != null && other instanceof Key key && key.refersTo(slice));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private Slices() {}

    /** Notes that {@code slice} is the end of {@code parent}, and returns it. */
    static <B extends Buffer> B noted(B slice, Buffer parent) {
        if (slice.isDirect()) {
            for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
                WHOLE_BY_SLICE.remove((Key) gone);
            }
            WHOLE_BY_SLICE.put(new Key(slice), wholeOf(parent));
        }
        return slice;
    }

    /** Returns the bytes from the start of what a buffer was cut from to the buffer's own end. */
    static Span withWhatPrecedes(Buffer slice, boolean byValue) {
        if (!slice.hasArray()) {
            return Buffers.whole(wholeOf(slice), byValue).as(ElementType.BYTE);
        }
        Span array = Span.ofArray(slice.array()).slice(0, (long) slice.arrayOffset() + slice.capacity());
        // A span of the segment, unlike a view of the array, can reach no further than it does.
        return Span.of(array.segment().orElseThrow());
    }

    private static Buffer wholeOf(Buffer slice) {
        return WHOLE_BY_SLICE.getOrDefault(new Key(slice), slice);
    }
}
