package io.tandem.cannon;

import io.tandem.Communicator;
import io.tandem.Range;
import io.tandem.cannon.internal.kernel.Split;

/**
 * Ranks laid out row by row in a grid whose rows and columns are rings. Each rank holds one block of every {@link
 * Tensor} on it. Making a torus is collective, and its messages never meet those of the communicator it was made from.
 */
public final class Torus implements AutoCloseable {
    private final Communicator all;
    private final Communicator rowRing;
    private final Communicator columnRing;
    private final Communicator host;

    private Torus(Communicator communicator, int columns) {
        all = communicator.duplicate();
        rowRing = all.split(all.rank() / columns, all.rank());
        columnRing = all.split(all.rank() % columns, all.rank());
        host = all.splitByHost();
    }

    /** Returns the torus that is nearest to a square: 2 x 3 for six ranks, and 1 x 5 for five. */
    public static Torus of(Communicator communicator) {
        return forProduct(communicator, Shape.of(1, 1));
    }

    /** Returns a torus of {@code rows} x {@code columns} ranks, which must be all of the communicator's. */
    public static Torus of(Communicator communicator, int rows, int columns) {
        if (rows < 1 || (long) rows * columns != communicator.size()) {
            throw new IllegalArgumentException(
                    communicator.size() + " ranks do not make a torus of " + rows + " x " + columns);
        }
        return new Torus(communicator, columns);
    }

    /**
     * Returns the torus that shifts the least data for a product of this shape. A square product gets that of {@link
     * #of(Communicator)}. A tall one gets a single column, on which only the small second factor moves.
     */
    public static Torus forProduct(Communicator communicator, Shape product) {
        return new Torus(
                communicator,
                Split.of(communicator.size(), product.rows(), product.columns()).columns());
    }

    /** Returns the number of rows of ranks. */
    public int rows() {
        return columnRing.size();
    }

    /** Returns the number of columns of ranks. */
    public int columns() {
        return rowRing.size();
    }

    /** Returns this rank's row. */
    public int row() {
        return columnRing.rank();
    }

    /** Returns this rank's column. */
    public int column() {
        return rowRing.rank();
    }

    Range ownRows(Shape shape) {
        return Range.block(shape.rows(), row(), rows());
    }

    Range ownColumns(Shape shape) {
        return Range.block(shape.columns(), column(), columns());
    }

    Communicator all() {
        return all;
    }

    Communicator rowRing() {
        return rowRing;
    }

    Communicator columnRing() {
        return columnRing;
    }

    Communicator host() {
        return host;
    }

    /** Frees this rank's communicators. */
    @Override
    public void close() {
        host.close();
        columnRing.close();
        rowRing.close();
        all.close();
    }
}
