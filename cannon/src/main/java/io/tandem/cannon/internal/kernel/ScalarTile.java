package io.tandem.cannon.internal.kernel;

/** The tile for a JVM without the Vector API. It serves floats too, which are no faster one at a time. */
final class ScalarTile extends Tile<double[]> {
    private static final int ROWS = 4;
    private static final int COLUMNS = 2;
    private static final int BLOCK_DEPTH = 512;
    private static final int BLOCK_COLUMNS = 64 * COLUMNS;

    ScalarTile() {
        super(Numbers.doubles(), "scalar", ROWS, COLUMNS, BLOCK_DEPTH, BLOCK_COLUMNS);
    }

    @Override
    void multiply(int depth, double[] a, double[] b, double[] c, int cStart) {
        double c00 = c[cStart];
        double c01 = c[cStart + 1];
        double c10 = c[cStart + BLOCK_COLUMNS];
        double c11 = c[cStart + BLOCK_COLUMNS + 1];
        double c20 = c[cStart + 2 * BLOCK_COLUMNS];
        double c21 = c[cStart + 2 * BLOCK_COLUMNS + 1];
        double c30 = c[cStart + 3 * BLOCK_COLUMNS];
        double c31 = c[cStart + 3 * BLOCK_COLUMNS + 1];
        for (int k = 0; k < depth; k++) {
            double b0 = b[k * COLUMNS];
            double b1 = b[k * COLUMNS + 1];
            double a0 = a[k];
            c00 += a0 * b0;
            c01 += a0 * b1;
            double a1 = a[k + A_STRIDE];
            c10 += a1 * b0;
            c11 += a1 * b1;
            double a2 = a[k + 2 * A_STRIDE];
            c20 += a2 * b0;
            c21 += a2 * b1;
            double a3 = a[k + 3 * A_STRIDE];
            c30 += a3 * b0;
            c31 += a3 * b1;
        }
        c[cStart] = c00;
        c[cStart + 1] = c01;
        c[cStart + BLOCK_COLUMNS] = c10;
        c[cStart + BLOCK_COLUMNS + 1] = c11;
        c[cStart + 2 * BLOCK_COLUMNS] = c20;
        c[cStart + 2 * BLOCK_COLUMNS + 1] = c21;
        c[cStart + 3 * BLOCK_COLUMNS] = c30;
        c[cStart + 3 * BLOCK_COLUMNS + 1] = c31;
    }
}
