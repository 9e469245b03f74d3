package io.tandem.cannon.internal.kernel;

import io.tandem.cannon.Field;
import io.tandem.cannon.internal.kernel.RealView.Form;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's loops around the tile. A tall panel of A is packed, and a block of B that stays in the cache.
 * Then a strip of C, as high as a tile, is fetched, crossed tile by tile and put back.
 *
 * <p>Tiles at an edge run over whatever the buffers last held there. Those sums are never put back. An odd depth
 * is made even with zeros.
 */
final class Worker<A> {
    private static final int MAX_PANEL_ROWS = 2100;

    private final Tile<A> tile;
    private final Numbers<A> numbers;
    private final Tally tally;
    private final A strip;
    private final A rowOfB;

    /** An array for each tile's rows of A, and one for each tile's columns of B. */
    private final List<A> packedA = new ArrayList<>();

    private final List<A> packedB = new ArrayList<>();

    Worker(Tile<A> tile, Tally tally) {
        this.tile = tile;
        this.tally = tally;
        numbers = tile.numbers;
        strip = numbers.allocate(tile.rows * tile.blockColumns);
        rowOfB = numbers.allocate(tile.blockColumns);
    }

    void multiply(Product product) {
        if (product.c().isEmpty()) {
            return;
        }
        if (product.a().isEmpty()) {
            if (!product.accumulates()) {
                product.c().clear();
            }
            return;
        }
        boolean complexA = product.a().field() == Field.COMPLEX;
        boolean complexB = product.b().field() == Field.COMPLEX;
        Form outer = complexA && !complexB ? Form.ABOVE : Form.BESIDE;
        multiply(
                new RealView<>(product.a(), outer, numbers),
                new RealView<>(product.b(), complexA && complexB ? Form.ROTATION : Form.BESIDE, numbers),
                new RealView<>(product.c(), outer, numbers),
                product.accumulates());
    }

    private void multiply(RealView<A> a, RealView<A> b, RealView<A> c, boolean accumulates) {
        int rowStep = evenStep(c.rows(), MAX_PANEL_ROWS, tile.rows);
        int depthStep = evenStep(b.rows(), tile.blockDepth, 2);
        int columnStep = evenStep(c.columns(), tile.blockColumns, tile.columns);
        grow(rowStep / tile.rows, tile.rows * Tile.A_STRIDE, packedA);
        grow(columnStep / tile.columns, tile.blockDepth * tile.columns, packedB);
        for (long row = 0; row < c.rows(); row += rowStep) {
            int height = (int) Math.min(rowStep, c.rows() - row);
            for (long k = 0; k < b.rows(); k += depthStep) {
                int depth = (int) Math.min(depthStep, b.rows() - k);
                packA(a, row, height, k, depth);
                for (long column = 0; column < c.columns(); column += columnStep) {
                    if (tally.isCancelled()) {
                        return;
                    }
                    int width = (int) Math.min(columnStep, c.columns() - column);
                    packB(b, k, depth, column, width);
                    for (int i = 0; i < height; i += tile.rows) {
                        int stripHeight = Math.min(tile.rows, height - i);
                        fetchStrip(c, row + i, stripHeight, column, width, accumulates || k > 0);
                        crossStrip(i, depth, width);
                        putStripBack(c, row + i, stripHeight, column, width);
                    }
                    tally.add(2L * height * depth * width);
                }
            }
        }
    }

    private void packA(RealView<A> a, long row, int height, long k, int depth) {
        for (int i = 0; i < height; i++) {
            A rows = packedA.get(i / tile.rows);
            int at = i % tile.rows * Tile.A_STRIDE;
            a.read(row + i, k, rows, at, depth);
            numbers.set(rows, at + depth, 0);
        }
    }

    /** Lays B out in the order in which tiles read it: a tile's columns of every row, then the next tile's. */
    private void packB(RealView<A> b, long k, int depth, long column, int width) {
        for (int i = 0; i < even(depth); i++) {
            if (i < depth) {
                b.read(k + i, column, rowOfB, 0, width);
            } else {
                numbers.clear(rowOfB, 0, tile.blockColumns);
            }
            for (int j = 0, panel = 0; j < width; j += tile.columns, panel++) {
                numbers.copy(rowOfB, j, packedB.get(panel), i * tile.columns, tile.columns);
            }
        }
    }

    private void fetchStrip(RealView<A> c, long row, int height, long column, int width, boolean holdsSums) {
        for (int i = 0; i < height; i++) {
            int at = i * tile.blockColumns;
            if (holdsSums) {
                c.read(row + i, column, strip, at, width);
            } else {
                numbers.clear(strip, at, width);
            }
        }
    }

    private void crossStrip(int packedRow, int depth, int width) {
        A rowsOfA = packedA.get(packedRow / tile.rows);
        for (int j = 0, panel = 0; j < width; j += tile.columns, panel++) {
            tile.multiply(even(depth), rowsOfA, packedB.get(panel), strip, j);
        }
    }

    private void putStripBack(RealView<A> c, long row, int height, long column, int width) {
        for (int i = 0; i < height; i++) {
            c.write(row + i, column, strip, i * tile.blockColumns, width);
        }
    }

    /** Returns a multiple of {@code unit} that covers a length in the fewest steps, with no sliver at the end. */
    private static int evenStep(long length, int most, int unit) {
        long steps = Math.ceilDiv(length, most);
        return (int) Math.ceilDiv(length, steps * unit) * unit;
    }

    private static int even(int depth) {
        return depth + depth % 2;
    }

    private void grow(int count, int length, List<A> arrays) {
        while (arrays.size() < count) {
            arrays.add(numbers.allocate(length));
        }
    }
}
