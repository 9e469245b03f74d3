package io.tandem.cannon;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.Range;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.cannon.internal.kernel.Block;
import java.lang.foreign.Arena;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * ‖Cx − A(Bx)‖ / (‖A‖‖B‖‖x‖), in plain loops that share nothing with the kernel. A and B are scaled by powers of two as
 * they are read, which leaves the ratio as it is and keeps squares of very large or small numbers in range.
 */
final class Residual {
    /** Bx may be longer than a rank's share of the factors, so it is made a piece at a time. */
    private static final int PIECE_LENGTH = 1 << 16;

    private final Torus torus;
    private final Tensor a;
    private final Tensor b;
    private final Tensor c;
    private final int aExponent;
    private final int bExponent;

    private Residual(Tensor a, Tensor b, Tensor c, int aExponent, int bExponent) {
        this.torus = a.torus();
        this.a = a;
        this.b = b;
        this.c = c;
        this.aExponent = aExponent;
        this.bExponent = bExponent;
    }

    static OptionalDouble of(Tensor a, Tensor b, Tensor c) {
        double[] largest = {largest(a.block()), largest(b.block()), largest(c.block())};
        a.torus().all().allreduce(Span.of(largest), Reduction.MAX);
        if (Double.isInfinite(largest[0]) || Double.isInfinite(largest[1])) {
            return OptionalDouble.empty();
        }
        if (c.shape().rows() == 0 || c.shape().columns() == 0) {
            return OptionalDouble.of(0);
        }
        Residual residual = new Residual(a, b, c, Math.getExponent(largest[0]), Math.getExponent(largest[1]));
        return residual.compute(Double.isFinite(largest[2]));
    }

    private OptionalDouble compute(boolean productIsFinite) {
        double norms = norm(a.block(), aExponent, torus.all()) * norm(b.block(), bExponent, torus.all());
        if (!productIsFinite) {
            boolean couldOverflow =
                    Math.scalb(norms, aExponent + bExponent) > (isSingle() ? Float.MAX_VALUE : Double.MAX_VALUE) / 2;
            return couldOverflow ? OptionalDouble.empty() : OptionalDouble.of(Double.POSITIVE_INFINITY);
        }
        try (Arena arena = Arena.ofShared()) {
            Block x = vector(arena, Field.REAL, b.ownColumns().length());
            SplittableRandom random = new SplittableRandom(torus.column());
            for (long i = 0; i < x.rows(); i++) {
                x.set(i, 0, 0, random.nextDouble(-1, 1));
            }
            double error = norm(difference(arena, x), 0, torus.columnRing()) / norm(x, 0, torus.rowRing());
            double excess = error - underflow();
            return OptionalDouble.of(excess <= 0 ? 0 : excess / norms);
        }
    }

    private boolean isSingle() {
        return c.precision() == Precision.SINGLE;
    }

    /** Returns this rank's rows of Cx − A(Bx). */
    private Block difference(Arena arena, Block x) {
        Block difference = vector(arena, c.field(), c.ownRows().length());
        addProduct(c.block(), aExponent + bExponent, x, 1, difference);
        long depth = a.shape().columns();
        Block bx = vector(arena, b.field(), Math.min(PIECE_LENGTH, depth));
        for (long start = 0; start < depth; start += PIECE_LENGTH) {
            Range piece = new Range(start, Math.min(start + PIECE_LENGTH, depth));
            bx.memory().fill((byte) 0);
            Block rowsOfB = b.block().sliceRows(within(b.share().rows(), piece));
            addProduct(
                    rowsOfB,
                    bExponent,
                    x,
                    1,
                    bx.sliceRows(within(piece, b.share().rows())));
            sum(bx, torus.all());
            Block columnsOfA = a.block().sliceColumns(within(a.share().columns(), piece));
            addProduct(
                    columnsOfA, aExponent, bx.sliceRows(within(piece, a.share().columns())), -1, difference);
        }
        sum(difference, torus.rowRing());
        return difference;
    }

    /** Returns the most that a correct product can lose to terms too small for its precision, in scaled units. */
    private double underflow() {
        double terms = 4.0
                * a.shape().columns()
                * Math.sqrt((double) c.shape().rows() * c.shape().columns());
        // Infinite for factors of zeros or of no numbers.
        double least = Math.scalb(isSingle() ? Float.MIN_VALUE : Double.MIN_VALUE, -aExponent - bExponent);
        return terms == 0 ? 0 : terms * least;
    }

    /** Returns the part of {@code outer} that {@code other} shares, counted from the start of {@code outer}. */
    private static Range within(Range outer, Range other) {
        return new Range(
                Math.clamp(other.start() - outer.start(), 0, outer.length()),
                Math.clamp(other.end() - outer.start(), 0, outer.length()));
    }

    private static void addProduct(Block matrix, int exponent, Block vector, int sign, Block into) {
        if (matrix.isEmpty()) {
            return;
        }
        // The whole scale may be beyond a double; its halves are not.
        double half = Math.scalb(1.0, -exponent / 2);
        double otherHalf = Math.scalb(1.0, -exponent + exponent / 2);
        for (long i = 0; i < matrix.rows(); i++) {
            double real = 0;
            double imaginary = 0;
            for (long j = 0; j < matrix.columns(); j++) {
                double x = matrix.get(i, j, 0) * half * otherHalf;
                double y = matrix.get(i, j, 1) * half * otherHalf;
                real += x * vector.get(j, 0, 0) - y * vector.get(j, 0, 1);
                imaginary += x * vector.get(j, 0, 1) + y * vector.get(j, 0, 0);
            }
            into.set(i, 0, 0, into.get(i, 0, 0) + sign * real);
            if (into.field() == Field.COMPLEX) {
                into.set(i, 0, 1, into.get(i, 0, 1) + sign * imaginary);
            }
        }
    }

    /** Returns the largest magnitude in a dense block, or infinity if it holds a NaN. */
    private static double largest(Block block) {
        double largest = 0;
        long count = block.memory().byteSize() / block.precision().bytes();
        for (long i = 0; i < count; i++) {
            double magnitude = Math.abs(block.partAt(i));
            if (Double.isNaN(magnitude)) {
                return Double.POSITIVE_INFINITY;
            } else if (magnitude > largest) {
                largest = magnitude;
            }
        }
        return largest;
    }

    /** Returns the scaled norm of the dense blocks of all {@code holders}. */
    private static double norm(Block block, int exponent, Communicator holders) {
        double scale = Math.scalb(1.0, -exponent);
        double squares = 0;
        long count = block.memory().byteSize() / block.precision().bytes();
        for (long i = 0; i < count; i++) {
            double value = block.partAt(i) * scale;
            squares += value * value;
        }
        double[] total = {squares};
        holders.allreduce(Span.of(total), Reduction.SUM);
        return Math.sqrt(total[0]);
    }

    private static Block vector(Arena arena, Field field, long length) {
        return Block.dense(arena.allocate(JAVA_DOUBLE, length * field.width()), field, Precision.DOUBLE, length, 1);
    }

    private static void sum(Block vector, Communicator over) {
        over.allreduce(Span.of(vector.memory(), ElementType.DOUBLE), Reduction.SUM);
    }
}
