package io.tandem.internal.pool;

import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The idle memory of some slabs. A request takes the best fit, and neighbours merge, so any size can reuse any memory. */
final class FreeList {
    private static final Comparator<Extent> BY_PLACE =
            Comparator.<Extent>comparingLong(extent -> extent.slab().number()).thenComparingLong(Extent::offset);
    private static final Slab BEFORE_ALL = new Slab(-1, MemorySegment.NULL);

    private final NavigableSet<Extent> byPlace = new TreeSet<>(BY_PLACE);
    private final NavigableSet<Extent> bySize =
            new TreeSet<>(Comparator.comparingLong(Extent::bytes).thenComparing(BY_PLACE));

    @Nullable
    Extent take(long bytes) {
        Extent fit = bySize.ceiling(new Extent(BEFORE_ALL, 0, bytes));
        if (fit == null) {
            return null;
        }
        remove(fit);
        if (fit.bytes() > bytes) {
            insert(new Extent(fit.slab(), fit.offset() + bytes, fit.bytes() - bytes));
        }
        return new Extent(fit.slab(), fit.offset(), bytes);
    }

    void add(Extent extent) {
        long start = extent.offset();
        long end = extent.end();
        Extent before = endingAt(extent.slab(), start);
        if (before != null) {
            remove(before);
            start = before.offset();
        }
        Extent after = byPlace.higher(extent);
        if (after != null && after.slab().number() == extent.slab().number() && after.offset() == end) {
            remove(after);
            end = after.end();
        }
        insert(new Extent(extent.slab(), start, end - start));
    }

    /** Returns the idle extent that ends exactly at {@code offset}, if there is one. */
    @Nullable
    Extent endingAt(Slab slab, long offset) {
        Extent before = byPlace.lower(new Extent(slab, offset, 0));
        return before != null && before.slab().number() == slab.number() && before.end() == offset ? before : null;
    }

    void remove(Extent extent) {
        byPlace.remove(extent);
        bySize.remove(extent);
    }

    private void insert(Extent extent) {
        byPlace.add(extent);
        bySize.add(extent);
    }
}
