package io.tandem.cannon.internal.kernel;

import java.lang.invoke.VarHandle;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The tile for AVX2. Its 12 sums and 2 vectors of B leave two of the 16 registers for broadcasts of A. The JIT would load
 * all six at once and keep sums in memory, at half the speed; the fences forbid that, and are no instruction on x86. Two
 * steps share a turn of the loop, since on a busy core every instruction counts. Measure any change.
 */
final class Tile256 extends Tile<double[]> {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_256;
    private static final int LANES = 4;
    private static final int ROWS = 6;
    private static final int COLUMNS = 2 * LANES;
    private static final int BLOCK_DEPTH = 768;
    private static final int BLOCK_COLUMNS = 50 * COLUMNS;

    Tile256() {
        super(Numbers.doubles(), "256-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, double[] a, double[] b, double[] c, int cStart) {
        DoubleVector c00 = DoubleVector.fromArray(SPECIES, c, cStart);
        DoubleVector c01 = DoubleVector.fromArray(SPECIES, c, cStart + LANES);
        DoubleVector c10 = DoubleVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS);
        DoubleVector c11 = DoubleVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + LANES);
        DoubleVector c20 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS);
        DoubleVector c21 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + LANES);
        DoubleVector c30 = DoubleVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS);
        DoubleVector c31 = DoubleVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + LANES);
        DoubleVector c40 = DoubleVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS);
        DoubleVector c41 = DoubleVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + LANES);
        DoubleVector c50 = DoubleVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS);
        DoubleVector c51 = DoubleVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + LANES);
        for (int k = 0; k < depth; k += 2) {
            DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS);
            DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            DoubleVector x = DoubleVector.broadcast(SPECIES, a[k]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 4 * A_STRIDE]);
            c40 = x.fma(b0, c40);
            c41 = x.fma(b1, c41);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 5 * A_STRIDE]);
            c50 = x.fma(b0, c50);
            c51 = x.fma(b1, c51);

            VarHandle.acquireFence();
            b0 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + COLUMNS);
            b1 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + COLUMNS + LANES);
            x = DoubleVector.broadcast(SPECIES, a[k + 1]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 1 + A_STRIDE]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 1 + 2 * A_STRIDE]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 1 + 3 * A_STRIDE]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 1 + 4 * A_STRIDE]);
            c40 = x.fma(b0, c40);
            c41 = x.fma(b1, c41);
            VarHandle.acquireFence();
            x = DoubleVector.broadcast(SPECIES, a[k + 1 + 5 * A_STRIDE]);
            c50 = x.fma(b0, c50);
            c51 = x.fma(b1, c51);
        }
        c00.intoArray(c, cStart);
        c01.intoArray(c, cStart + LANES);
        c10.intoArray(c, cStart + BLOCK_COLUMNS);
        c11.intoArray(c, cStart + BLOCK_COLUMNS + LANES);
        c20.intoArray(c, cStart + 2 * BLOCK_COLUMNS);
        c21.intoArray(c, cStart + 2 * BLOCK_COLUMNS + LANES);
        c30.intoArray(c, cStart + 3 * BLOCK_COLUMNS);
        c31.intoArray(c, cStart + 3 * BLOCK_COLUMNS + LANES);
        c40.intoArray(c, cStart + 4 * BLOCK_COLUMNS);
        c41.intoArray(c, cStart + 4 * BLOCK_COLUMNS + LANES);
        c50.intoArray(c, cStart + 5 * BLOCK_COLUMNS);
        c51.intoArray(c, cStart + 5 * BLOCK_COLUMNS + LANES);
    }
}
