package io.tandem.cannon.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The tile for AVX-512. Its 21 sums, 3 vectors of B and 7 broadcasts of A fit the 32 registers in whatever order the
 * JIT loads them.
 */
final class Tile512 extends Tile<double[]> {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_512;
    private static final int LANES = 8;
    private static final int ROWS = 7;
    private static final int COLUMNS = 3 * LANES;
    private static final int BLOCK_DEPTH = 768;
    /** A block of B then fits an L2 cache of 1 MiB. */
    private static final int BLOCK_COLUMNS = 4 * COLUMNS;

    Tile512() {
        super(Numbers.doubles(), "512-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, double[] a, double[] b, double[] c, int cStart) {
        DoubleVector c00 = DoubleVector.fromArray(SPECIES, c, cStart);
        DoubleVector c01 = DoubleVector.fromArray(SPECIES, c, cStart + LANES);
        DoubleVector c02 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * LANES);
        DoubleVector c10 = DoubleVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS);
        DoubleVector c11 = DoubleVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + LANES);
        DoubleVector c12 = DoubleVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + 2 * LANES);
        DoubleVector c20 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS);
        DoubleVector c21 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + LANES);
        DoubleVector c22 = DoubleVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + 2 * LANES);
        DoubleVector c30 = DoubleVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS);
        DoubleVector c31 = DoubleVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + LANES);
        DoubleVector c32 = DoubleVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + 2 * LANES);
        DoubleVector c40 = DoubleVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS);
        DoubleVector c41 = DoubleVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + LANES);
        DoubleVector c42 = DoubleVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + 2 * LANES);
        DoubleVector c50 = DoubleVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS);
        DoubleVector c51 = DoubleVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + LANES);
        DoubleVector c52 = DoubleVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + 2 * LANES);
        DoubleVector c60 = DoubleVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS);
        DoubleVector c61 = DoubleVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS + LANES);
        DoubleVector c62 = DoubleVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS + 2 * LANES);
        for (int k = 0; k < depth; k++) {
            DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS);
            DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            DoubleVector b2 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + 2 * LANES);
            DoubleVector a0 = DoubleVector.broadcast(SPECIES, a[k]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            c02 = a0.fma(b2, c02);
            DoubleVector a1 = DoubleVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            c12 = a1.fma(b2, c12);
            DoubleVector a2 = DoubleVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            c22 = a2.fma(b2, c22);
            DoubleVector a3 = DoubleVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
            c32 = a3.fma(b2, c32);
            DoubleVector a4 = DoubleVector.broadcast(SPECIES, a[k + 4 * A_STRIDE]);
            c40 = a4.fma(b0, c40);
            c41 = a4.fma(b1, c41);
            c42 = a4.fma(b2, c42);
            DoubleVector a5 = DoubleVector.broadcast(SPECIES, a[k + 5 * A_STRIDE]);
            c50 = a5.fma(b0, c50);
            c51 = a5.fma(b1, c51);
            c52 = a5.fma(b2, c52);
            DoubleVector a6 = DoubleVector.broadcast(SPECIES, a[k + 6 * A_STRIDE]);
            c60 = a6.fma(b0, c60);
            c61 = a6.fma(b1, c61);
            c62 = a6.fma(b2, c62);
        }
        c00.intoArray(c, cStart);
        c01.intoArray(c, cStart + LANES);
        c02.intoArray(c, cStart + 2 * LANES);
        c10.intoArray(c, cStart + BLOCK_COLUMNS);
        c11.intoArray(c, cStart + BLOCK_COLUMNS + LANES);
        c12.intoArray(c, cStart + BLOCK_COLUMNS + 2 * LANES);
        c20.intoArray(c, cStart + 2 * BLOCK_COLUMNS);
        c21.intoArray(c, cStart + 2 * BLOCK_COLUMNS + LANES);
        c22.intoArray(c, cStart + 2 * BLOCK_COLUMNS + 2 * LANES);
        c30.intoArray(c, cStart + 3 * BLOCK_COLUMNS);
        c31.intoArray(c, cStart + 3 * BLOCK_COLUMNS + LANES);
        c32.intoArray(c, cStart + 3 * BLOCK_COLUMNS + 2 * LANES);
        c40.intoArray(c, cStart + 4 * BLOCK_COLUMNS);
        c41.intoArray(c, cStart + 4 * BLOCK_COLUMNS + LANES);
        c42.intoArray(c, cStart + 4 * BLOCK_COLUMNS + 2 * LANES);
        c50.intoArray(c, cStart + 5 * BLOCK_COLUMNS);
        c51.intoArray(c, cStart + 5 * BLOCK_COLUMNS + LANES);
        c52.intoArray(c, cStart + 5 * BLOCK_COLUMNS + 2 * LANES);
        c60.intoArray(c, cStart + 6 * BLOCK_COLUMNS);
        c61.intoArray(c, cStart + 6 * BLOCK_COLUMNS + LANES);
        c62.intoArray(c, cStart + 6 * BLOCK_COLUMNS + 2 * LANES);
    }
}
