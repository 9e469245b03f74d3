package io.tandem.cannon.internal.kernel;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Gets a tile compiled before it meets real work. Until the optimising compiler has seen it, every vector is an object
 * on the heap and the tile is a hundred times slower. That compiler counts calls, so short ones reach it soonest.
 */
final class WarmUp {
    private static final int SHORT_DEPTH = 4;
    private static final int CALLS_PER_ROUND = 200;

    /** After this many rounds the tile is queued for compiling, and more calls would only take the compiler's core. */
    private static final int BUSY_ROUNDS = 30;

    private static final long PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long DEADLINE_NS = TimeUnit.SECONDS.toNanos(10);

    /** Above any boxed tile, and below any compiled one. */
    private static final double COMPILED_FLOPS_PER_NS = 1.5;

    private WarmUp() {}

    static void run(Tile tile) {
        double[] a = new double[tile.rows * Tile.A_STRIDE];
        double[] b = new double[tile.columns * Tile.MAX_DEPTH];
        double[] c = new double[tile.rows * tile.blockColumns];
        double probeFlops = 2.0 * tile.rows * tile.columns * Tile.MAX_DEPTH;
        long startNs = System.nanoTime();
        for (int round = 0; System.nanoTime() - startNs < DEADLINE_NS; round++) {
            if (round > BUSY_ROUNDS) {
                LockSupport.parkNanos(PAUSE_NS);
            }
            for (int call = 0; call < CALLS_PER_ROUND; call++) {
                tile.multiply(SHORT_DEPTH, a, 0, b, 0, c, 0);
            }
            long probeNs = System.nanoTime();
            tile.multiply(Tile.MAX_DEPTH, a, 0, b, 0, c, 0);
            if (probeFlops > COMPILED_FLOPS_PER_NS * (System.nanoTime() - probeNs)) {
                return;
            }
        }
    }
}
