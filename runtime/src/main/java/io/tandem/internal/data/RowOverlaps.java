package io.tandem.internal.data;

/** Finds the bytes that a span in rows shares with another span, which may have the same arrays at other addresses. */
final class RowOverlaps implements RunConsumer {
    private final RowsMemory rows;
    private final MemorySpan other;
    private boolean found;

    private RowOverlaps(RowsMemory rows, MemorySpan other) {
        this.rows = rows;
        this.other = other;
    }

    /** Returns whether comparing addresses cannot tell if spans of the two memories overlap. */
    @SuppressWarnings("ReferenceEquality") // Views share their parent's memory object.
    static boolean decides(Memory one, Memory other) {
        return one instanceof RowsMemory rows ? one != other || rows.repeatsARow() : other instanceof RowsMemory;
    }

    /** Returns whether a row within the bounds of one span is also in the other's memory. Allocates nothing if not. */
    static boolean mayOverlap(MemorySpan one, MemorySpan other) {
        if (!(one.memory() instanceof RowsMemory rows)) {
            return mayOverlap(other, one);
        }
        if (one.byteSize() == 0 || other.byteSize() == 0) {
            return false;
        }
        int last = rows.rowAt(one.upperAddress() - 1);
        for (int row = rows.rowAt(one.lowerAddress()); row <= last; row++) {
            if (other.memory() instanceof RowsMemory theirs
                    ? theirs.lastRowLike(rows.row(row)) != RowsMemory.NO_ROW
                    : rows.row(row).sharesAddressesWith(other.memory())) {
                return true;
            }
        }
        return false;
    }

    static boolean overlap(MemorySpan one, MemorySpan other) {
        if (!(one.memory() instanceof RowsMemory rows)) {
            return overlap(other, one);
        }
        if (!mayOverlap(one, other)) {
            return false;
        }
        RowOverlaps search = new RowOverlaps(rows, other);
        one.shape().forEachRun(one.startAddress(), 0, search);
        return search.found;
    }

    @Override
    public void accept(long at, long packedOffset, long length) {
        long end = at + length;
        for (int row = rows.rowAt(at); !found && rows.startOf(row) < end; row++) {
            long from = Math.max(at, rows.startOf(row));
            Run inRow = new Run(Math.min(end, rows.startOf(row + 1)) - from);
            found = otherTouches(rows.row(row), from - rows.startOf(row), inRow);
        }
    }

    private boolean otherTouches(Memory row, long at, Run run) {
        if (!(other.memory() instanceof RowsMemory theirs)) {
            return row.sharesAddressesWith(other.memory()) && otherTouches(at, run);
        }
        for (int same = theirs.lastRowLike(row); same != RowsMemory.NO_ROW; same = theirs.earlierRowLike(same)) {
            if (otherTouches(theirs.startOf(same) + at, run)) {
                return true;
            }
        }
        return false;
    }

    private boolean otherTouches(long address, Run run) {
        return Shape.overlap(run, address, other.shape(), other.startAddress());
    }
}
