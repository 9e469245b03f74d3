package io.tandem.cannon.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The tile for AVX2. As written, the JIT fits it in 14 of the 16 registers. With a sixth row, or without the two start
 * offsets, it loads more broadcasts at once and keeps a sum in memory, which halves the speed. Measure any change.
 */
final class Tile256 extends Tile {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_256;
    private static final int LANES = 4;
    private static final int ROWS = 5;
    private static final int COLUMNS = 2 * LANES;
    private static final int BLOCK_DEPTH = 768;
    private static final int BLOCK_COLUMNS = 50 * COLUMNS;

    Tile256() {
        super("256-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, double[] a, int aStart, double[] b, int bStart, double[] c, int cStart) {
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
        for (int k = 0; k < depth; k++) {
            DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, bStart + k * COLUMNS);
            DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, bStart + k * COLUMNS + LANES);
            DoubleVector a0 = DoubleVector.broadcast(SPECIES, a[aStart + k]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            DoubleVector a1 = DoubleVector.broadcast(SPECIES, a[aStart + k + A_STRIDE]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            DoubleVector a2 = DoubleVector.broadcast(SPECIES, a[aStart + k + 2 * A_STRIDE]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            DoubleVector a3 = DoubleVector.broadcast(SPECIES, a[aStart + k + 3 * A_STRIDE]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
            DoubleVector a4 = DoubleVector.broadcast(SPECIES, a[aStart + k + 4 * A_STRIDE]);
            c40 = a4.fma(b0, c40);
            c41 = a4.fma(b1, c41);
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
    }
}
