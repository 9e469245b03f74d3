package mpi;

import io.tandem.ElementType;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;

/** Memory for a message on its way. Large arrays are used again, since making one takes longer than filling it. */
final class Scratch {
    private static final int SHORTEST_KEPT = 512;
    private static final int MOST_KEPT = 16;
    private static final Deque<SoftReference<long[]>> SPARE = new ArrayDeque<>();

    private final long[] words;

    Scratch(long bytes) {
        int length = Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES));
        words = length < SHORTEST_KEPT ? new long[length] : take(length);
    }

    Span span(long start, long bytes, ElementType type) {
        return Span.of(MemorySegment.ofArray(words).asSlice(start, bytes), type);
    }

    /** Gives the memory up. No request may refer to it any more. */
    void release() {
        if (words.length >= SHORTEST_KEPT) {
            synchronized (SPARE) {
                SPARE.addFirst(new SoftReference<>(words));
                if (SPARE.size() > MOST_KEPT) {
                    SPARE.removeLast();
                }
            }
        }
    }

    private static long[] take(int length) {
        synchronized (SPARE) {
            for (var spares = SPARE.iterator(); spares.hasNext(); ) {
                long[] spare = spares.next().get();
                if (spare != null && spare.length >= length && spare.length / 2 <= length) {
                    spares.remove();
                    return spare;
                }
            }
        }
        return new long[length];
    }
}
