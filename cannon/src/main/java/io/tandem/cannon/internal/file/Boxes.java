package io.tandem.cannon.internal.file;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Npy;
import io.tandem.Span;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import io.tandem.cannon.internal.kernel.Block;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a share into blocks of the tensor's own axes. Its columns are a range of the mode. Its rows count through all the
 * other axes, so a range of them is a few boxes: the rest of a line, the rest of a plane, whole planes, and so on down.
 */
public final class Boxes {
    private final Share share;
    private final long[] lengths;
    private final int mode;
    private final Span numbers;

    /** For each axis but the mode: how many rows one index moves down. */
    private final long[] rowStrides;

    private Boxes(Share share) {
        this.share = share;
        lengths = share.shape().lengths().stream().mapToLong(Long::longValue).toArray();
        mode = share.shape().mode();
        Block block = share.block();
        ElementType complex =
                block.precision() == Precision.SINGLE ? ElementType.FLOAT_COMPLEX : ElementType.DOUBLE_COMPLEX;
        numbers = Span.of(block.memory(), block.field() == Field.REAL ? block.partType() : complex);
        rowStrides = new long[lengths.length];
        long rows = 1;
        for (int axis = lengths.length - 1; axis >= 0; axis--) {
            rowStrides[axis] = rows;
            rows *= axis == mode ? 1 : lengths[axis];
        }
    }

    /** An empty share has one empty block, which still tells the type. */
    public static List<Npy.Block> of(Share share) {
        Boxes boxes = new Boxes(share);
        if (share.block().isEmpty()) {
            long[] zeros = new long[boxes.lengths.length];
            return List.of(new Npy.Block(zeros, zeros, boxes.numbers));
        }
        List<Npy.Block> blocks = new ArrayList<>();
        for (long row = share.rows().start(); row < share.rows().end(); ) {
            row += boxes.addLargestAt(row, blocks);
        }
        return blocks;
    }

    /** Adds the largest box that begins at a row, and returns how many rows it has. */
    private long addLargestAt(long row, List<Npy.Block> blocks) {
        long[] start = new long[lengths.length];
        long[] count = new long[lengths.length];
        long rowsLeft = share.rows().end() - row;
        long rows = 1;
        Layout layout = numbers.layout();
        for (int axis = lengths.length - 1; axis >= 0; axis--) {
            long stride = 1;
            if (axis == mode) {
                start[axis] = share.columns().start();
                count[axis] = share.columns().length();
            } else {
                start[axis] = row / rowStrides[axis] % lengths[axis];
                boolean innerAxesAreWhole = rows == rowStrides[axis];
                count[axis] = innerAxesAreWhole ? Math.min(lengths[axis] - start[axis], rowsLeft / rows) : 1;
                rows *= count[axis];
                stride = rowStrides[axis] * share.columns().length();
            }
            layout = layout.stridedBytes(
                    count[axis], 1, stride * numbers.layout().extent());
        }
        long first = (row - share.rows().start()) * share.columns().length();
        blocks.add(new Npy.Block(start, count, numbers.slice(first, 1).as(layout, 1)));
        return rows;
    }
}
