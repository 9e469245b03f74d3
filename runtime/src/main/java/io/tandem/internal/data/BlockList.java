package io.tandem.internal.data;

import io.tandem.Blocks;
import io.tandem.Span;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Blocks}: either cut from one span, or separate spans. Programs cut anew for each call,
 * so that makes no object for a block until somebody asks for one. As a function, it gives each block's packed size.
 */
public final class BlockList implements Blocks, Side, IntToLongFunction {
    private static final MemorySpan[] NO_SPANS = {};

    private final long[] counts;

    /** What the blocks were cut from, and where; otherwise null and no displacements. */
    private final @Nullable MemorySpan whole;

    private final long[] displacements;
    private final @Nullable MemorySpan hull;

    /** Threads may race on this: at worst each does the check. */
    private boolean receivable;

    private volatile MemorySpan @Nullable [] slices;
    private final MemorySpan[] separate;

    private BlockList(MemorySpan[] spans) {
        whole = null;
        separate = spans;
        hull = hullOf(spans);
        displacements = new long[0];
        counts = new long[spans.length];
        for (int peer = 0; peer < spans.length; peer++) {
            counts[peer] = spans[peer].count();
        }
    }

    private BlockList(MemorySpan whole, long[] counts, long[] displacements) {
        this.whole = whole;
        this.counts = counts;
        this.displacements = displacements;
        separate = NO_SPANS;
        boolean ascending = true;
        long first = whole.count();
        long end = 0;
        for (int peer = 0; peer < counts.length; peer++) {
            if (counts[peer] != 0) {
                if (counts[peer] < 0 || displacements[peer] < 0 || counts[peer] > whole.count() - displacements[peer]) {
                    throw misfit(peer, whole);
                }
                ascending &= displacements[peer] >= end;
                first = Math.min(first, displacements[peer]);
                end = Math.max(end, displacements[peer] + counts[peer]);
            }
        }
        hull = whole.slice(Math.min(first, end), Math.max(0, end - first));
        receivable = ascending && whole.isDense() && !whole.isReadOnly();
    }

    public static BlockList of(Blocks blocks) {
        if (blocks instanceof BlockList ours) {
            return ours;
        }
        throw Arguments.foreign(blocks, "Blocks");
    }

    public static BlockList ofSpans(Span... spans) {
        MemorySpan[] ours = new MemorySpan[spans.length];
        for (int peer = 0; peer < spans.length; peer++) {
            ours[peer] = MemorySpan.of(spans[peer]);
        }
        return new BlockList(ours);
    }

    /** Takes over the arrays, as does {@link #endToEnd}. */
    public static BlockList cut(Span span, long[] counts, long[] displacements) {
        Arguments.requireSameLength(counts.length, "counts", displacements.length, "displacements");
        return new BlockList(MemorySpan.of(span), counts, displacements);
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

    @Override
    public int size() {
        return counts.length;
    }

    @Override
    public MemorySpan get(int peer) {
        return spans()[checked(peer)];
    }

    @Override
    public long count(int peer) {
        return counts[checked(peer)];
    }

    @Override
    public long displacement(int peer) {
        if (whole == null) {
            throw new IllegalStateException("these blocks are separate spans, so they have no displacements");
        }
        return displacements[checked(peer)];
    }

    @Override
    public boolean overlaps(Blocks others) {
        return Side.overlap(this, of(others));
    }

    @Override
    public long applyAsLong(int peer) {
        return counts[peer] * memoryOf(peer).layout().byteSize();
    }

    /** Returns the blocks' packed sizes. */
    public long[] byteSizes() {
        long[] sizes = new long[size()];
        Arrays.setAll(sizes, this);
        return sizes;
    }

    @Override
    public MemorySpan memoryOf(int block) {
        return whole != null ? whole : separate[block];
    }

    @Override
    public long offsetOf(int block) {
        return whole == null || counts[block] == 0
                ? 0
                : displacements[block] * whole.layout().byteSize();
    }

    @Override
    public int memories() {
        return whole != null ? 1 : separate.length;
    }

    @Override
    public void retain() {
        for (int i = 0; i < memories(); i++) {
            memoryOf(i).retain();
        }
    }

    @Override
    public void release() {
        for (int i = 0; i < memories(); i++) {
            memoryOf(i).release();
        }
    }

    @Override
    public boolean isConfined() {
        return whole != null ? whole.isConfined() : anySeparateIsConfined();
    }

    @Override
    public MemorySpan[] spans() {
        MemorySpan[] spans = whole == null ? separate : slices;
        if (spans == null) {
            spans = new MemorySpan[size()];
            for (int peer = 0; peer < spans.length; peer++) {
                spans[peer] = memoryOf(peer).slice(counts[peer] == 0 ? 0 : displacements[peer], counts[peer]);
            }
            slices = spans;
        }
        return spans;
    }

    @Override
    public boolean mayOverlap(MemorySpan other) {
        return hull == null || hull.mayOverlap(other);
    }

    /** Throws {@link IllegalArgumentException} if a block is read-only or two share a byte. */
    public void checkReceivable() {
        if (!receivable) {
            ReceiveCheck.run(spans());
            receivable = true;
        }
    }

    @Override
    public String toString() {
        return "Blocks" + Arrays.toString(counts);
    }

    /** Returns a span that holds all the blocks, if they lie in one memory. */
    @Nullable
    MemorySpan hull() {
        return hull;
    }

    /** Returns the shortest run of bytes that holds all the spans, or null unless they are views of one memory. */
    @SuppressWarnings("ReferenceEquality") // Views share their parent's memory object.
    private static @Nullable MemorySpan hullOf(MemorySpan[] spans) {
        MemorySpan last = null;
        long lower = Long.MAX_VALUE;
        long upper = Long.MIN_VALUE;
        for (MemorySpan span : spans) {
            if (span.byteSize() > 0) {
                if (last != null && last.memory() != span.memory()) {
                    return null;
                }
                last = span;
                lower = Math.min(lower, span.lowerAddress());
                upper = Math.max(upper, span.upperAddress());
            }
        }
        return last == null ? null : last.between(lower, upper);
    }

    private boolean anySeparateIsConfined() {
        for (MemorySpan span : separate) {
            if (span.isConfined()) {
                return true;
            }
        }
        return false;
    }

    private RuntimeException misfit(int peer, MemorySpan span) {
        if (counts[peer] < 0) {
            return new IllegalArgumentException("count " + counts[peer] + " for peer " + peer + " is negative");
        }
        return new IndexOutOfBoundsException(
                "count %d at displacement %d for peer %d does not fit a span of %d elements"
                        .formatted(counts[peer], displacements[peer], peer, span.count()));
    }

    private int checked(int peer) {
        if (peer < 0 || peer >= counts.length) {
            throw new IndexOutOfBoundsException("there is no peer " + peer + " among " + counts.length + " blocks");
        }
        return peer;
    }
}
