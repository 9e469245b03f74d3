package io.tandem.cannon.internal.file;

import io.tandem.cannon.Shape;
import java.io.IOException;

/**
 * Finds a share in a file that holds the whole tensor, as runs of numbers that are adjacent there, in the file's order.
 *
 * <p>It walks the axes from the file's slowest to its fastest. An index of the mode moves along the share's columns. An
 * index of any other axis moves down its rows, and is taken only if it can still lead to a row of the share.
 */
final class Runs {
    /** Takes one run. All four count numbers, not bytes. */
    @FunctionalInterface
    interface Visitor {
        void visit(long fileIndex, long blockIndex, long blockStride, long count) throws IOException;
    }

    /**
     * One axis of the walk.
     *
     * @param rowStride the rows that one index moves down, or 0 for the mode
     * @param innerRows the most rows that the faster axes can add
     */
    private record Axis(long length, long fileStride, long rowStride, long innerRows) {}

    private final Share share;
    private final Axis[] axes;
    private final Visitor visitor;

    private Runs(Share share, boolean fortranOrder, Visitor visitor) {
        this.share = share;
        this.visitor = visitor;
        Shape shape = share.shape();
        int order = shape.order();
        long[] rowStrides = new long[order];
        long rows = 1;
        for (int axis = order - 1; axis >= 0; axis--) {
            if (axis != shape.mode()) {
                rowStrides[axis] = rows;
                rows *= shape.lengths().get(axis);
            }
        }
        axes = new Axis[order];
        long fileStride = 1;
        long innerRows = 0;
        for (int level = order - 1; level >= 0; level--) {
            int axis = fortranOrder ? order - 1 - level : level;
            long length = shape.lengths().get(axis);
            axes[level] = new Axis(length, fileStride, rowStrides[axis], innerRows);
            fileStride *= length;
            innerRows += (length - 1) * rowStrides[axis];
        }
    }

    static void forEach(Share share, boolean fortranOrder, Visitor visitor) throws IOException {
        if (!share.block().isEmpty()) {
            new Runs(share, fortranOrder, visitor).walk(0, 0, -share.rows().start(), 0);
        }
    }

    /** {@code row} and {@code column} count from the share's corner. */
    private void walk(int level, long fileIndex, long row, long column) throws IOException {
        Axis axis = axes[level];
        boolean isMode = axis.rowStride == 0;
        long first =
                isMode ? share.columns().start() : Math.max(0, Math.ceilDiv(-row - axis.innerRows, axis.rowStride));
        long end = isMode
                ? share.columns().end()
                : Math.min(axis.length, Math.ceilDiv(share.rows().length() - row, axis.rowStride));
        if (level < axes.length - 1) {
            for (long i = first; i < end; i++) {
                walk(level + 1, fileIndex + i * axis.fileStride, row + i * axis.rowStride, isMode ? i - first : column);
            }
        } else if (first < end) {
            long width = share.columns().length();
            long blockIndex = (row + first * axis.rowStride) * width + column;
            visitor.visit(fileIndex + first, blockIndex, isMode ? 1 : axis.rowStride * width, end - first);
        }
    }
}
