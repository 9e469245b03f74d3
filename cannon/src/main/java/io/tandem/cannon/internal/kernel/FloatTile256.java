package io.tandem.cannon.internal.kernel;

import java.lang.invoke.VarHandle;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link Tile256} for floats. */
final class FloatTile256 extends Tile<float[]> {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_256;
    private static final int LANES = 8;
    private static final int ROWS = 6;
    private static final int COLUMNS = 2 * LANES;
    private static final int BLOCK_DEPTH = 768;
    private static final int BLOCK_COLUMNS = 50 * COLUMNS;

    FloatTile256() {
        super(Numbers.floats(), "256-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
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
        FloatVector c40 = FloatVector.zero(SPECIES);
        FloatVector c41 = FloatVector.zero(SPECIES);
        FloatVector c50 = FloatVector.zero(SPECIES);
        FloatVector c51 = FloatVector.zero(SPECIES);
        for (int k = 0; k < depth; k += 2) {
            FloatVector b0 = FloatVector.fromArray(SPECIES, b, k * COLUMNS);
            FloatVector b1 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            FloatVector x = FloatVector.broadcast(SPECIES, a[k]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 4 * A_STRIDE]);
            c40 = x.fma(b0, c40);
            c41 = x.fma(b1, c41);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 5 * A_STRIDE]);
            c50 = x.fma(b0, c50);
            c51 = x.fma(b1, c51);

            VarHandle.acquireFence();
            b0 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + COLUMNS);
            b1 = FloatVector.fromArray(SPECIES, b, k * COLUMNS + COLUMNS + LANES);
            x = FloatVector.broadcast(SPECIES, a[k + 1]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 1 + A_STRIDE]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 1 + 2 * A_STRIDE]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 1 + 3 * A_STRIDE]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 1 + 4 * A_STRIDE]);
            c40 = x.fma(b0, c40);
            c41 = x.fma(b1, c41);
            VarHandle.acquireFence();
            x = FloatVector.broadcast(SPECIES, a[k + 1 + 5 * A_STRIDE]);
            c50 = x.fma(b0, c50);
            c51 = x.fma(b1, c51);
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
        c40.add(FloatVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS)).intoArray(c, cStart + 4 * BLOCK_COLUMNS);
        c41.add(FloatVector.fromArray(SPECIES, c, cStart + 4 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 4 * BLOCK_COLUMNS + LANES);
        c50.add(FloatVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS)).intoArray(c, cStart + 5 * BLOCK_COLUMNS);
        c51.add(FloatVector.fromArray(SPECIES, c, cStart + 5 * BLOCK_COLUMNS + LANES))
                .intoArray(c, cStart + 5 * BLOCK_COLUMNS + LANES);
    }
}
