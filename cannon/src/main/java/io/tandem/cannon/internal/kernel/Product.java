package io.tandem.cannon.internal.kernel;

import io.tandem.Range;
import io.tandem.cannon.Field;

/** One piece of work for the kernel: {@code c += a b} if it accumulates, and otherwise {@code c = a b}. */
public record Product(Block a, Block b, Block c, boolean accumulates) {
    public Product {
        if (a.rows() != c.rows()
                || a.columns() != b.rows()
                || b.columns() != c.columns()
                || c.field() != a.field().times(b.field())) {
            throw new IllegalArgumentException(c + " cannot hold the product of " + a + " and " + b);
        }
    }

    /** Returns the real additions and multiplications in a product of a rows x depth and a depth x columns matrix. */
    public static double flops(long rows, long depth, long columns, Field left, Field right) {
        return 2.0 * rows * depth * columns * left.width() * right.width();
    }

    public double flops() {
        return flops(a.rows(), a.columns(), b.columns(), a.field(), b.field());
    }

    /** Returns the work for one rectangle of c. */
    Product slice(Range rows, Range columns) {
        return new Product(
                a.sliceRows(rows), b.sliceColumns(columns), c.sliceRows(rows).sliceColumns(columns), accumulates);
    }
}
