package mpi;

import io.tandem.Blocks;
import io.tandem.Span;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The spans and blocks of recent calls. Programs pass the same buffers again and again, and checking and wrapping one
 * anew would be a large part of what a short message costs.
 *
 * <p>Each view has one slot, which a newer view may take. Entries are immutable, so threads share the tables without
 * locks, and weakly held, so that none keeps a buffer alive.
 */
@SuppressWarnings("ReferenceEquality") // A view is of one buffer object, whatever others hold the same values.
final class RecentViews {
    private static final int SLOTS = 1024;

    private record SpanEntry(@Nullable Object buf, long count, Datatype type, boolean byValue, Span span) {}

    @SuppressWarnings("ArrayRecordComponent") // Private copies, and entries are never compared.
    private record BlocksEntry(@Nullable Object buf, int[] counts, int[] displs, Datatype type, Blocks blocks) {}

    private static final @Nullable WeakReference<?>[] SPANS = new WeakReference<?>[SLOTS];
    private static final @Nullable WeakReference<?>[] BLOCKS = new WeakReference<?>[SLOTS];

    private RecentViews() {}

    static Span span(@Nullable Object buf, long count, Datatype type, boolean byValue) {
        int slot = (System.identityHashCode(buf) + 31 * (int) count + (byValue ? 1 : 0)) & (SLOTS - 1);
        WeakReference<?> held = SPANS[slot];
        if (held != null
                && held.get() instanceof SpanEntry entry
                && entry.buf == buf
                && entry.count == count
                && entry.type == type
                && entry.byValue == byValue) {
            return entry.span;
        }
        return newSpan(slot, buf, count, type, byValue);
    }

    static Blocks blocks(@Nullable Object buf, int[] counts, int[] displs, Datatype type, int peers) {
        int slot = System.identityHashCode(buf) & (SLOTS - 1);
        WeakReference<?> held = BLOCKS[slot];
        if (held != null
                && held.get() instanceof BlocksEntry entry
                && entry.buf == buf
                && entry.type == type
                && Arrays.equals(entry.counts, 0, entry.counts.length, counts, 0, peers)
                && Arrays.equals(entry.displs, 0, peers, displs, 0, peers)) {
            return entry.blocks;
        }
        return newBlocks(slot, buf, Arrays.copyOf(counts, peers), Arrays.copyOf(displs, peers), type);
    }

    private static Span newSpan(int slot, @Nullable Object buf, long count, Datatype type, boolean byValue) {
        Span span = Buffers.view(buf, 0, count, type, byValue);
        SPANS[slot] = new WeakReference<>(new SpanEntry(buf, count, type, byValue, span));
        return span;
    }

    private static Blocks newBlocks(int slot, @Nullable Object buf, int[] counts, int[] displs, Datatype type) {
        Span[] spans = new Span[counts.length];
        for (int peer = 0; peer < spans.length; peer++) {
            spans[peer] = Buffers.view(
                    buf, displs[peer] * type.layout().extent(), Fault.requireCount(counts[peer]), type, false);
        }
        Blocks blocks = Blocks.of(spans);
        BLOCKS[slot] = new WeakReference<>(new BlocksEntry(buf, counts, displs, type, blocks));
        return blocks;
    }
}
