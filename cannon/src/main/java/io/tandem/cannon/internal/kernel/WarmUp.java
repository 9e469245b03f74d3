package io.tandem.cannon.internal.kernel;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Gets a tile compiled before it meets real work. Until the optimising compiler has seen it, every vector is an object
 * on the heap and the tile is hundreds of times slower. That compiler counts calls, so short ones reach it soonest, and
 * it is done when a call allocates nothing.
 */
final class WarmUp {
    private static final int SHORT_DEPTH = 4;
    private static final int CALLS_PER_ROUND = 100;

    /** By then the tile is usually queued for compiling, and the compiler may need this core. */
    private static final int BUSY_ROUNDS = 100;

    /** Short, since a busy compiler asks for more calls, and so does a higher threshold. */
    private static final long PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(1);

    /** For a JVM whose optimising compiler is switched off. */
    private static final long DEADLINE_NS = TimeUnit.SECONDS.toNanos(30);

    private WarmUp() {}

    /** Needs a platform thread, since a virtual one's allocations are not counted. */
    static <A> void run(Tile<A> tile) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        A a = tile.numbers.allocate(tile.rows * Tile.A_STRIDE);
        A b = tile.numbers.allocate(tile.columns * SHORT_DEPTH);
        A c = tile.numbers.allocate(tile.rows * tile.blockColumns);
        long startNs = System.nanoTime();
        for (int round = 0; System.nanoTime() - startNs < DEADLINE_NS; round++) {
            long allocatedBytes = threads.getCurrentThreadAllocatedBytes();
            for (int call = 0; call < CALLS_PER_ROUND; call++) {
                tile.multiply(SHORT_DEPTH, a, b, c, 0);
            }
            if (threads.getCurrentThreadAllocatedBytes() == allocatedBytes) {
                return;
            }
            if (round >= BUSY_ROUNDS) {
                LockSupport.parkNanos(PAUSE_NS);
            }
        }
    }
}
