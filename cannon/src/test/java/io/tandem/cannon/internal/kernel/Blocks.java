package io.tandem.cannon.internal.kernel;

import io.tandem.Range;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import java.lang.foreign.Arena;
import java.util.SplittableRandom;

/** Blocks of small whole numbers, whose products are exact in any order, and the product by its definition. */
final class Blocks {
    private Blocks() {}

    static Block random(Field field, long rows, long columns, SplittableRandom random) {
        return random(field, Precision.DOUBLE, rows, columns, random);
    }

    static Block random(Field field, Precision precision, long rows, long columns, SplittableRandom random) {
        Block block = Block.dense(
                Arena.ofAuto().allocate(Block.byteSize(field, precision, rows, columns), Double.BYTES),
                field,
                precision,
                rows,
                columns);
        for (long i = 0; i < rows; i++) {
            for (long j = 0; j < columns; j++) {
                for (int part = 0; part < field.width(); part++) {
                    block.set(i, j, part, random.nextInt(-9, 10));
                }
            }
        }
        return block;
    }

    /** Returns a block without its outermost rows and columns. */
    static Block inside(Block block) {
        return block.sliceRows(new Range(1, block.rows() - 1)).sliceColumns(new Range(1, block.columns() - 1));
    }

    static void multiplyByDefinition(Product product) {
        Block a = product.a();
        Block b = product.b();
        Block c = product.c();
        for (long i = 0; i < c.rows(); i++) {
            for (long j = 0; j < c.columns(); j++) {
                double real = product.accumulates() ? c.get(i, j, 0) : 0;
                double imaginary = product.accumulates() ? c.get(i, j, 1) : 0;
                for (long k = 0; k < a.columns(); k++) {
                    real += a.get(i, k, 0) * b.get(k, j, 0) - a.get(i, k, 1) * b.get(k, j, 1);
                    imaginary += a.get(i, k, 0) * b.get(k, j, 1) + a.get(i, k, 1) * b.get(k, j, 0);
                }
                c.set(i, j, 0, real);
                if (c.field() == Field.COMPLEX) {
                    c.set(i, j, 1, imaginary);
                }
            }
        }
    }

    /** Returns whether a kernel gives the defined product inside larger blocks, and leaves their borders alone. */
    static boolean multipliesExactly(
            Kernel kernel, int rows, int depth, int columns, Field left, Field right, boolean accumulates) {
        return multipliesExactly(kernel, Precision.DOUBLE, rows, depth, columns, left, right, accumulates);
    }

    static boolean multipliesExactly(
            Kernel kernel,
            Precision precision,
            int rows,
            int depth,
            int columns,
            Field left,
            Field right,
            boolean accumulates) {
        SplittableRandom random = new SplittableRandom(1);
        Block a = inside(random(left, precision, rows + 2, depth + 2, random));
        Block b = inside(random(right, precision, depth + 2, columns + 2, random));
        Block c = random(left.times(right), precision, rows + 2, columns + 2, new SplittableRandom(2));
        Block expected = random(left.times(right), precision, rows + 2, columns + 2, new SplittableRandom(2));
        kernel.multiply(new Product(a, b, inside(c), accumulates));
        multiplyByDefinition(new Product(a, b, inside(expected), accumulates));
        return c.memory().mismatch(expected.memory()) == -1;
    }
}
