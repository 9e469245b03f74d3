package io.tandem.cannon.internal.file;

import io.tandem.Range;
import io.tandem.cannon.Shape;
import io.tandem.cannon.internal.kernel.Block;

/** One rank's part of a tensor: a dense block, and where it lies in the whole. */
public record Share(Shape shape, Range rows, Range columns, Block block) {
    public boolean holds(long row, long column) {
        return rows.contains(row) && columns.contains(column);
    }

    /** Returns one part of a number that this share holds. */
    public double get(long row, long column, int part) {
        return block.get(row - rows.start(), column - columns.start(), part);
    }

    void add(long row, long column, int part, double value) {
        block.set(row - rows.start(), column - columns.start(), part, get(row, column, part) + value);
    }
}
