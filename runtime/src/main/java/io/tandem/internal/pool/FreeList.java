package io.tandem.internal.pool;

import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The idle memory of some slabs. A request takes the best fit, and neighbours merge, so any size can reuse any memory. */
final class FreeList {
    /** Not lambdas: every session makes these lists, and each lambda would cost its start-up a bootstrap. */
    private enum Order implements Comparator<Extent> {
        BY_PLACE,
        BY_SIZE;

        @Override
        public int compare(Extent one, Extent other) {
            if (this == BY_SIZE && one.bytes() != other.bytes()) {
                return Long.compare(one.bytes(), other.bytes());
            }
            int bySlab = Long.compare(one.slab().number(), other.slab().number());
            return bySlab != 0 ? bySlab : Long.compare(one.offset(), other.offset());
        }
    }

    private static final Slab BEFORE_ALL = new Slab(-1, MemorySegment.NULL);

    private final NavigableSet<Extent> byPlace = new TreeSet<>(Order.BY_PLACE);
    private final NavigableSet<Extent> bySize = new TreeSet<>(Order.BY_SIZE);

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
