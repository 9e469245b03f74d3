package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The rows of a two-dimensional array, as if they lay end to end. Its addresses mean nothing to any other memory. */
final class RowsMemory implements Memory {
    static final int NO_ROW = -1;

    /** Those that are not empty. */
    private final Memory[] rows;

    /** Where each row starts, and lastly where all end. */
    private final long[] starts;

    /** The size of every row, or zero if they differ. */
    private final long rowBytes;

    /** Made when first asked for, since a plain send has no use for it. Racing threads make equal ones. */
    private @Nullable Index index;

    /** Which rows are the same array. */
    private static final class Index {
        final IdentityHashMap<@Nullable Object, Integer> lastRowByArray;
        final int[] earlierRowOfSameArray;

        Index(Memory[] rows) {
            lastRowByArray = new IdentityHashMap<>(rows.length);
            earlierRowOfSameArray = new int[rows.length];
            for (int row = 0; row < rows.length; row++) {
                Integer earlier = lastRowByArray.put(rows[row].base(), row);
                earlierRowOfSameArray[row] = earlier == null ? NO_ROW : earlier;
            }
        }
    }

    RowsMemory(Memory[] rows) {
        this.rows = rows;
        starts = new long[rows.length + 1];
        boolean alike = rows.length > 0;
        for (int row = 0; row < rows.length; row++) {
            long bytes = rows[row].byteSize();
            starts[row + 1] = starts[row] + bytes;
            alike &= bytes == starts[1];
        }
        rowBytes = alike ? starts[1] : 0;
    }

    @Override
    public long byteSize() {
        return starts[rows.length];
    }

    @Override
    public @Nullable MemorySegment segment() {
        return null;
    }

    @Override
    public boolean isConfined() {
        return false;
    }

    @Override
    public Object base() {
        return this;
    }

    @Override
    public void move(Direction direction, long at, MemorySegment packed, long packedAt, long length) {
        long done = 0;
        for (int row = rowAt(at); done < length; row++) {
            long bytes = Math.min(length - done, starts[row + 1] - at - done);
            rows[row].move(direction, at + done - starts[row], packed, packedAt + done, bytes);
            done += bytes;
        }
    }

    /** A row moves its own short runs, such as the values of a column, much faster than it copies them. */
    @Override
    public void moveRuns(
            Direction direction, long at, long stride, MemorySegment packed, long packedAt, long runBytes, long runs) {
        for (long i = 0; i < runs; i++) {
            long start = at + i * stride;
            int row = rowAt(start);
            if (start + runBytes <= starts[row + 1]) {
                rows[row].moveRuns(direction, start - starts[row], 0, packed, packedAt + i * runBytes, runBytes, 1);
            } else {
                move(direction, start, packed, packedAt + i * runBytes, runBytes);
            }
        }
    }

    boolean repeatsARow() {
        return index().lastRowByArray.size() < rows.length;
    }

    /** Returns the number of the row that holds a byte. */
    int rowAt(long at) {
        if (rowBytes > 0) {
            return (int) (at / rowBytes);
        }
        int found = Arrays.binarySearch(starts, at);
        return found >= 0 ? found : -found - 2;
    }

    Memory row(int row) {
        return rows[row];
    }

    long startOf(int row) {
        return starts[row];
    }

    /** Returns the last row that is the same array as another memory's row, or {@link #NO_ROW}. */
    int lastRowLike(Memory row) {
        return index().lastRowByArray.getOrDefault(row.base(), NO_ROW);
    }

    /** Returns the previous row that is the same array, or {@link #NO_ROW}. */
    int earlierRowLike(int row) {
        return index().earlierRowOfSameArray[row];
    }

    private Index index() {
        Index known = index;
        if (known == null) {
            known = new Index(rows);
            index = known;
        }
        return known;
    }
}
