package io.tandem.cannon.internal.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link Tile128} for floats. */
final class FloatTile128 extends Tile<float[]> {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_128;
    private static final int LANES = 4;
    private static final int ROWS = 4;
    private static final int COLUMNS = 2 * LANES;
    private static final int BLOCK_DEPTH = 512;
    private static final int BLOCK_COLUMNS = 32 * COLUMNS;

    FloatTile128() {
        super(Numbers.floats(), "128-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, float[] a, float[] b, float[] c, int cStart) {
        FloatVector c00 = FloatVector.zero(SPECIES);
        FloatVector c01 = FloatVector.zero(SPECIES);
        FloatVector c10 = FloatVector.zero(SPECIES);
        FloatVector c11 = FloatVector.zero(SPECIES);
        FloatVector c20 = FloatVector.zero(SPECIES);
        FloatVector c21 = FloatVector.zero(SPECIES);
        FloatVector c30 = FloatVector.zero(SPECIES);
        FloatVector c31 = FloatVector.zero(SPECIES);
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = FloatVector.fromArray(SPECIES, b, k * COLUMNS);
            FloatVector b1 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            FloatVector a0 = FloatVector.broadcast(SPECIES, a[k]);
            c00 = Tile128.FUSED ? a0.fma(b0, c00) : a0.mul(b0).add(c00);
            c01 = Tile128.FUSED ? a0.fma(b1, c01) : a0.mul(b1).add(c01);
            FloatVector a1 = FloatVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = Tile128.FUSED ? a1.fma(b0, c10) : a1.mul(b0).add(c10);
            c11 = Tile128.FUSED ? a1.fma(b1, c11) : a1.mul(b1).add(c11);
            FloatVector a2 = FloatVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = Tile128.FUSED ? a2.fma(b0, c20) : a2.mul(b0).add(c20);
            c21 = Tile128.FUSED ? a2.fma(b1, c21) : a2.mul(b1).add(c21);
            FloatVector a3 = FloatVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = Tile128.FUSED ? a3.fma(b0, c30) : a3.mul(b0).add(c30);
            c31 = Tile128.FUSED ? a3.fma(b1, c31) : a3.mul(b1).add(c31);
        }
        c00.add(FloatVector.fromArray(SPECIES, c, cStart)).intoArray(c, cStart);
        c01.add(FloatVector.fromArray(SPECIES, c, cStart + LANES)).intoArray(c, cStart + LANES);
        c10.add(FloatVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS)).intoArray(c, cStart + BLOCK_COLUMNS);
        c11.add(FloatVector.fromArray(SPECIES, c, cStart + BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + BLOCK_COLUMNS + LANES);
        c20.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS)).intoArray(c, cStart + 2 * BLOCK_COLUMNS);
        c21.add(FloatVector.fromArray(SPECIES, c, cStart + 2 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 2 * BLOCK_COLUMNS + LANES);
        c30.add(FloatVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS)).intoArray(c, cStart + 3 * BLOCK_COLUMNS);
        c31.add(FloatVector.fromArray(SPECIES, c, cStart + 3 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 3 * BLOCK_COLUMNS + LANES);
    }
}
