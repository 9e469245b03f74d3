package io.tandem.cannon.internal.cli;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.cannon.Range;
import io.tandem.cannon.Tensor;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/**
 * Tells whether a product of integers, computed in doubles, has escaped rounding. A bound settles most cases. The rest
 * get Freivalds's test, yCx = (yA)(Bx) modulo a prime for random x and y, which takes one pass over each tensor.
 */
final class Exactness {
    /** Doubles hold every integer below this. One that is read as this or more may have been rounded. */
    private static final double LIMIT = 0x1p53;

    /** Each lets a wrong product pass once in a billion, and keeps the product of two residues within a long. */
    private static final int[] PRIMES = {2_147_483_629, 2_147_483_587};

    /** yA and Bx may be longer than a rank's share of the factors, so they are made a piece at a time. */
    private static final int PIECE_LENGTH = 1 << 16;

    private final Communicator ranks;
    private final int prime;

    private Exactness(Communicator ranks, int prime) {
        this.ranks = ranks;
        this.prime = prime;
    }

    /** Returns whether {@code c} is exactly the product of the integers that were read as the factors. Collective. */
    static boolean isCertain(Communicator ranks, Tensor a, Tensor b, Tensor c) {
        double[] largest = {largest(a.ownMemory()), largest(b.ownMemory())};
        ranks.allreduce(Span.of(largest), Reduction.MAX);
        if (largest[0] * largest[1] * a.shape().columns() < LIMIT) {
            return true;
        }
        boolean exact = largest[0] < LIMIT && largest[1] < LIMIT;
        for (int prime : PRIMES) {
            Exactness test = new Exactness(ranks, prime);
            exact = exact && test.ofProduct(c) == test.ofFactors(a, b);
        }
        return exact;
    }

    private static double largest(MemorySegment numbers) {
        double largest = 0;
        for (long i = 0; i < numbers.byteSize() / Double.BYTES; i++) {
            largest = Math.max(largest, Math.abs(numbers.getAtIndex(JAVA_DOUBLE, i)));
        }
        return largest;
    }

    /** Returns yCx. */
    private long ofProduct(Tensor c) {
        long[] sum = {0};
        forEach(c, c.ownRows(), c.ownColumns(), (row, column, value) -> {
            sum[0] = (sum[0] + (y(row) * value % prime) * x(column)) % prime;
        });
        ranks.allreduce(Span.of(sum), Reduction.SUM);
        return sum[0] % prime;
    }

    /** Returns (yA)(Bx). */
    private long ofFactors(Tensor a, Tensor b) {
        long depth = a.shape().columns();
        long sum = 0;
        for (long start = 0; start < depth; start += PIECE_LENGTH) {
            Range piece = new Range(start, Math.min(start + PIECE_LENGTH, depth));
            long[] ya = new long[(int) piece.length()];
            long[] bx = new long[ya.length];
            forEach(a, a.ownRows(), common(a.ownColumns(), piece), (row, column, value) -> {
                int at = (int) (column - piece.start());
                ya[at] = (ya[at] + y(row) * value) % prime;
            });
            forEach(b, common(b.ownRows(), piece), b.ownColumns(), (row, column, value) -> {
                int at = (int) (row - piece.start());
                bx[at] = (bx[at] + value * x(column)) % prime;
            });
            ranks.allreduce(Span.of(ya), Reduction.SUM);
            ranks.allreduce(Span.of(bx), Reduction.SUM);
            for (int i = 0; i < ya.length; i++) {
                sum = (sum + (ya[i] % prime) * (bx[i] % prime)) % prime;
            }
        }
        return sum;
    }

    private long x(long column) {
        return new SplittableRandom(prime + column).nextInt(prime);
    }

    private long y(long row) {
        return new SplittableRandom(-prime - row).nextInt(prime);
    }

    private interface Residues {
        void accept(long row, long column, long value);
    }

    /** The remainder of a double is exact, however large that is. */
    private void forEach(Tensor tensor, Range rows, Range columns, Residues action) {
        for (long row = rows.start(); row < rows.end(); row++) {
            for (long column = columns.start(); column < columns.end(); column++) {
                action.accept(row, column, Math.floorMod((long) (tensor.real(row, column) % prime), prime));
            }
        }
    }

    private static Range common(Range own, Range piece) {
        return new Range(
                Math.clamp(piece.start(), own.start(), own.end()), Math.clamp(piece.end(), own.start(), own.end()));
    }
}
