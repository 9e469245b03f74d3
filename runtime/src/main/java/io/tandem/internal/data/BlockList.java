package io.tandem.internal.data;

import io.tandem.Blocks;
import io.tandem.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Blocks}. */
public final class BlockList implements Blocks {
    private final MemorySpan[] spans;
    private final long[] byteSizes;
    private final long @Nullable [] displacements;
    private final @Nullable MemorySpan hull;
    /** Threads may race on this and the next: at worst each does the check. */
    private boolean receivable;
    /** The sizes of the last blocks found not to overlap these: they identify the blocks without holding their memory. */
    private long @Nullable [] apartFrom;

    private BlockList(MemorySpan[] spans, long @Nullable [] displacements) {
        this.spans = spans;
        this.hull = MemorySpan.hullOf(spans);
        this.displacements = displacements;
        byteSizes = new long[spans.length];
        for (int peer = 0; peer < spans.length; peer++) {
            byteSizes[peer] = spans[peer].byteSize();
        }
    }

    public static BlockList of(Blocks blocks) {
        return Arguments.ours(blocks, BlockList.class, "Blocks");
    }

    public static BlockList ofSpans(Span... spans) {
        MemorySpan[] ours = new MemorySpan[spans.length];
        for (int peer = 0; peer < spans.length; peer++) {
            ours[peer] = MemorySpan.of(spans[peer]);
        }
        return new BlockList(ours, null);
    }

    public static BlockList cut(Span span, long[] counts, long[] displacements) {
        Arguments.requireSameLength(counts.length, "counts", displacements.length, "displacements");
        MemorySpan whole = MemorySpan.of(span);
        MemorySpan[] spans = new MemorySpan[counts.length];
        for (int peer = 0; peer < spans.length; peer++) {
            spans[peer] = block(whole, peer, counts[peer], displacements[peer]);
        }
        return new BlockList(spans, displacements.clone());
    }

    public static BlockList endToEnd(Span span, long[] counts) {
        // A sum can overflow only after a block that does not fit, which is reported first.
        long[] displacements = new long[counts.length];
        for (int peer = 1; peer < counts.length; peer++) {
            displacements[peer] = displacements[peer - 1] + counts[peer - 1];
        }
        return cut(span, counts, displacements);
    }

    public static BlockList even(Span span, int parts) {
        if (parts <= 0 ? parts < 0 || span.count() > 0 : span.count() % parts != 0) {
            throw new IllegalArgumentException(span.count() + " elements do not make " + parts + " equal blocks");
        }
        long[] counts = new long[parts];
        Arrays.fill(counts, span.count() / Math.max(parts, 1));
        return endToEnd(span, counts);
    }

    private static MemorySpan block(MemorySpan whole, int peer, long count, long displacement) {
        if (count < 0) {
            throw new IllegalArgumentException("count " + count + " for peer " + peer + " is negative");
        }
        if (count == 0) {
            return whole.slice(0, 0);
        }
        if (displacement < 0 || count > whole.count() - displacement) {
            throw new IndexOutOfBoundsException(
                    "count %d at displacement %d for peer %d does not fit a span of %d elements"
                            .formatted(count, displacement, peer, whole.count()));
        }
        return whole.slice(displacement, count);
    }

    @Override
    public int size() {
        return spans.length;
    }

    @Override
    public MemorySpan get(int peer) {
        return spans[checked(peer)];
    }

    @Override
    public long count(int peer) {
        return get(peer).count();
    }

    @Override
    public long displacement(int peer) {
        if (displacements == null) {
            throw new IllegalStateException("these blocks are separate spans, so they have no displacements");
        }
        return displacements[checked(peer)];
    }

    /** Returns the blocks themselves, which the caller must not change. */
    public MemorySpan[] spans() {
        return spans;
    }

    /** Returns the blocks' packed sizes, which the caller must not change. */
    public long[] byteSizes() {
        return byteSizes;
    }

    /** Throws {@link IllegalArgumentException} if a block is read-only or two share a byte. */
    public void checkReceivable() {
        if (!receivable) {
            ReceiveCheck.run(spans);
            receivable = true;
        }
    }

    /** Returns whether any of these blocks shares a byte with any of the others. */
    @SuppressWarnings("ReferenceEquality") // Each list has an array of its own.
    public boolean overlaps(BlockList others) {
        if (apartFrom == others.byteSizes) {
            return false;
        }
        if (!liesApartFrom(others)) {
            for (MemorySpan block : spans) {
                if (block.overlapsAny(others.spans)) {
                    return true;
                }
            }
        }
        apartFrom = others.byteSizes;
        return false;
    }

    /** The usual blocks lie in two separate buffers, which saves comparing every pair. */
    private boolean liesApartFrom(BlockList others) {
        return hull != null && others.hull != null && !hull.overlaps(others.hull);
    }

    @Override
    public String toString() {
        return "Blocks"
                + Arrays.toString(Arrays.stream(spans).mapToLong(Span::count).toArray());
    }

    private int checked(int peer) {
        if (peer < 0 || peer >= spans.length) {
            throw new IndexOutOfBoundsException("there is no peer " + peer + " among " + spans.length + " blocks");
        }
        return peer;
    }
}
