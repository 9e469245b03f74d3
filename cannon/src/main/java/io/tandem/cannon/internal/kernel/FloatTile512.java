package io.tandem.cannon.internal.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link Tile512} for floats. */
final class FloatTile512 extends Tile<float[]> {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_512;
    private static final int LANES = 16;
    private static final int ROWS = 7;
    private static final int COLUMNS = 3 * LANES;
    private static final int BLOCK_DEPTH = 768;
    /** A block of B then fits an L2 cache of 1 MiB. */
    private static final int BLOCK_COLUMNS = 4 * COLUMNS;

    FloatTile512() {
        super(Numbers.floats(), "512-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, float[] a, float[] b, float[] c, int cStart) {
        FloatVector c00 = FloatVector.zero(SPECIES);
        FloatVector c01 = FloatVector.zero(SPECIES);
        FloatVector c02 = FloatVector.zero(SPECIES);
        FloatVector c10 = FloatVector.zero(SPECIES);
        FloatVector c11 = FloatVector.zero(SPECIES);
        FloatVector c12 = FloatVector.zero(SPECIES);
        FloatVector c20 = FloatVector.zero(SPECIES);
        FloatVector c21 = FloatVector.zero(SPECIES);
        FloatVector c22 = FloatVector.zero(SPECIES);
        FloatVector c30 = FloatVector.zero(SPECIES);
        FloatVector c31 = FloatVector.zero(SPECIES);
        FloatVector c32 = FloatVector.zero(SPECIES);
        FloatVector c40 = FloatVector.zero(SPECIES);
        FloatVector c41 = FloatVector.zero(SPECIES);
        FloatVector c42 = FloatVector.zero(SPECIES);
        FloatVector c50 = FloatVector.zero(SPECIES);
        FloatVector c51 = FloatVector.zero(SPECIES);
        FloatVector c52 = FloatVector.zero(SPECIES);
        FloatVector c60 = FloatVector.zero(SPECIES);
        FloatVector c61 = FloatVector.zero(SPECIES);
        FloatVector c62 = FloatVector.zero(SPECIES);
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = FloatVector.fromArray(SPECIES, b, k * COLUMNS);
            FloatVector b1 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            FloatVector b2 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + 2 * LANES);
            FloatVector a0 = FloatVector.broadcast(SPECIES, a[k]);
            c00 = a0.fma(b0, c00);
            c01 = a0.fma(b1, c01);
            c02 = a0.fma(b2, c02);
            FloatVector a1 = FloatVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = a1.fma(b0, c10);
            c11 = a1.fma(b1, c11);
            c12 = a1.fma(b2, c12);
            FloatVector a2 = FloatVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = a2.fma(b0, c20);
            c21 = a2.fma(b1, c21);
            c22 = a2.fma(b2, c22);
            FloatVector a3 = FloatVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = a3.fma(b0, c30);
            c31 = a3.fma(b1, c31);
            c32 = a3.fma(b2, c32);
            FloatVector a4 = FloatVector.broadcast(SPECIES, a[k + 4 * A_STRIDE]);
            c40 = a4.fma(b0, c40);
            c41 = a4.fma(b1, c41);
            c42 = a4.fma(b2, c42);
            FloatVector a5 = FloatVector.broadcast(SPECIES, a[k + 5 * A_STRIDE]);
            c50 = a5.fma(b0, c50);
            c51 = a5.fma(b1, c51);
            c52 = a5.fma(b2, c52);
            FloatVector a6 = FloatVector.broadcast(SPECIES, a[k + 6 * A_STRIDE]);
            c60 = a6.fma(b0, c60);
            c61 = a6.fma(b1, c61);
            c62 = a6.fma(b2, c62);
        }
        c00.add(FloatVector.fromArray(SPECIES, c, cStart)).intoArray(c, cStart);
        c01.add(FloatVector.fromArray(SPECIES, c, cStart + LANES)).intoArray(c, cStart + LANES);
        c02.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * LANES)).intoArray(c, cStart + 2 * LANES);
        c10.add(FloatVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS)).intoArray(c, cStart + BLOCK_COLUMNS);
        c11.add(FloatVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + BLOCK_COLUMNS + LANES);
        c12.add(FloatVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + BLOCK_COLUMNS + 2 * LANES);
        c20.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS)).intoArray(c, cStart + 2 * BLOCK_COLUMNS);
        c21.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 2 * BLOCK_COLUMNS + LANES);
        c22.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + 2 * BLOCK_COLUMNS + 2 * LANES);
        c30.add(FloatVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS)).intoArray(c, cStart + 3 * BLOCK_COLUMNS);
        c31.add(FloatVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 3 * BLOCK_COLUMNS + LANES);
        c32.add(FloatVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + 3 * BLOCK_COLUMNS + 2 * LANES);
        c40.add(FloatVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS)).intoArray(c, cStart + 4 * BLOCK_COLUMNS);
        c41.add(FloatVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 4 * BLOCK_COLUMNS + LANES);
        c42.add(FloatVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + 4 * BLOCK_COLUMNS + 2 * LANES);
        c50.add(FloatVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS)).intoArray(c, cStart + 5 * BLOCK_COLUMNS);
        c51.add(FloatVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 5 * BLOCK_COLUMNS + LANES);
        c52.add(FloatVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + 5 * BLOCK_COLUMNS + 2 * LANES);
        c60.add(FloatVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS)).intoArray(c, cStart + 6 * BLOCK_COLUMNS);
        c61.add(FloatVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 6 * BLOCK_COLUMNS + LANES);
        c62.add(FloatVector.fromArray(SPECIES, c, cStart + 6 * BLOCK_COLUMNS + 2 * LANES))
                .intoArray(c, cStart + 6 * BLOCK_COLUMNS + 2 * LANES);
    }
}
