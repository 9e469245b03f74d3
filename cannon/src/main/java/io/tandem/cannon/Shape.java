package io.tandem.cannon;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lengths of a tensor's axes, and the one that a product runs along. Seen along that axis the tensor is a matrix:
 * its columns are the indices of that axis, and its rows those of all the other axes, with the last changing fastest.
 *
 * @param mode the axis that a product runs along, counted from 0
 */
public record Shape(List<Long> lengths, int mode) {
    /** The most axes that a tensor may have, as in NumPy. */
    private static final int MAX_ORDER = 64;

    public Shape {
        lengths = List.copyOf(lengths);
        if (lengths.isEmpty() || lengths.size() > MAX_ORDER) {
            throw new IllegalArgumentException("a tensor needs 1 to " + MAX_ORDER + " axes, not " + lengths.size());
        }
        if (mode < 0 || mode >= lengths.size()) {
            throw new IllegalArgumentException(
                    "there is no mode " + mode + ", only modes 0 to " + (lengths.size() - 1));
        }
        long count = 1;
        for (long length : lengths) {
            if (length < 0) {
                throw new IllegalArgumentException(describe(lengths) + " has a negative length");
            }
            if (length > Long.MAX_VALUE / count) {
                throw new IllegalArgumentException(describe(lengths) + " is beyond any memory");
            }
            count *= Math.max(length, 1);
        }
    }

    /** Returns a shape whose mode is its last axis. For two lengths that is an ordinary matrix. */
    public static Shape of(long... lengths) {
        return new Shape(Arrays.stream(lengths).boxed().toList(), lengths.length - 1);
    }

    /** Returns the same lengths with another mode. A negative one counts from the end, as in NumPy. */
    public Shape along(int axis) {
        return new Shape(lengths, axis < 0 && axis >= -order() ? axis + order() : axis);
    }

    /** Returns the number of axes. */
    public int order() {
        return lengths.size();
    }

    /** Returns the product of all lengths but the mode's. */
    public long rows() {
        long rows = 1;
        for (int axis = 0; axis < order(); axis++) {
            rows *= axis == mode ? 1 : lengths.get(axis);
        }
        return rows;
    }

    /** Returns the mode's length. */
    public long columns() {
        return lengths.get(mode);
    }

    /**
     * Returns the shape of this tensor times a matrix: the same, with the matrix's columns in the mode's place.
     *
     * @throws IllegalArgumentException if the two do not fit
     */
    public Shape times(Shape matrix) {
        if (matrix.order() != 2) {
            throw new IllegalArgumentException("the second factor must be a matrix, with 2 axes, but has "
                    + matrix.order() + (matrix.order() == 1 ? "; give a vector the shape " + matrix + " x 1" : ""));
        }
        if (columns() != matrix.rows()) {
            String have =
                    order() == 2 && mode == 1 ? columns() + " columns" : "length " + columns() + " in mode " + mode;
            throw new IllegalArgumentException(
                    "the shapes do not fit: the first has " + have + ", but the second has " + matrix.rows() + " rows");
        }
        List<Long> product = new ArrayList<>(lengths);
        product.set(mode, matrix.columns());
        return new Shape(product, mode);
    }

    /** Returns the lengths, as in {@code 3 x 4 x 5}. */
    @Override
    public String toString() {
        return describe(lengths);
    }

    private static String describe(List<Long> lengths) {
        return lengths.stream().map(String::valueOf).collect(joining(" x "));
    }
}
