package io.tandem.cannon.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The tile for NEON and SSE. */
final class Tile128 extends Tile<double[]> {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_128;
    private static final int LANES = 2;
    private static final int ROWS = 4;
    private static final int COLUMNS = 2 * LANES;
    private static final int BLOCK_DEPTH = 512;
    private static final int BLOCK_COLUMNS = 32 * COLUMNS;

    /** An x86 that is limited to 128 bits may lack the instruction, and Java's exact stand-in is very slow. */
    static final boolean FUSED = "aarch64".equals(System.getProperty("os.arch"));

    Tile128() {
        super(Numbers.doubles(), "128-bit", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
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
        for (int k = 0; k < depth; k++) {
            DoubleVector b0 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS);
            DoubleVector b1 = DoubleVector.fromArray(SPECIES, b, k * COLUMNS + LANES);
            DoubleVector a0 = DoubleVector.broadcast(SPECIES, a[k]);
            c00 = FUSED ? a0.fma(b0, c00) : a0.mul(b0).add(c00);
            c01 = FUSED ? a0.fma(b1, c01) : a0.mul(b1).add(c01);
            DoubleVector a1 = DoubleVector.broadcast(SPECIES, a[k + A_STRIDE]);
            c10 = FUSED ? a1.fma(b0, c10) : a1.mul(b0).add(c10);
            c11 = FUSED ? a1.fma(b1, c11) : a1.mul(b1).add(c11);
            DoubleVector a2 = DoubleVector.broadcast(SPECIES, a[k + 2 * A_STRIDE]);
            c20 = FUSED ? a2.fma(b0, c20) : a2.mul(b0).add(c20);
            c21 = FUSED ? a2.fma(b1, c21) : a2.mul(b1).add(c21);
            DoubleVector a3 = DoubleVector.broadcast(SPECIES, a[k + 3 * A_STRIDE]);
            c30 = FUSED ? a3.fma(b0, c30) : a3.mul(b0).add(c30);
            c31 = FUSED ? a3.fma(b1, c31) : a3.mul(b1).add(c31);
        }
        c00.intoArray(c, cStart);
        c01.intoArray(c, cStart + LANES);
        c10.intoArray(c, cStart + BLOCK_COLUMNS);
        c11.intoArray(c, cStart + BLOCK_COLUMNS + LANES);
        c20.intoArray(c, cStart + 2 * BLOCK_COLUMNS);
        c21.intoArray(c, cStart + 2 * BLOCK_COLUMNS + LANES);
        c30.intoArray(c, cStart + 3 * BLOCK_COLUMNS);
        c31.intoArray(c, cStart + 3 * BLOCK_COLUMNS + LANES);
    }
}
