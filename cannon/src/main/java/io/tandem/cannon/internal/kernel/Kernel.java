package io.tandem.cannon.internal.kernel;

import io.tandem.Range;
import io.tandem.cannon.Precision;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Multiplies blocks on threads of its own, one product at a time. Each thread computes a rectangle of the result. A small
 * product stays on the calling thread, and uses the scalar tile until the vector tile has been compiled.
 */
public final class Kernel implements AutoCloseable {
    /** Less work than this is over in a moment, and pays neither for waking a thread nor for compiling a tile. */
    private static final double SMALL_FLOPS = 4e6;

    /** Small products that add up to this have taken as long on the scalar tile as compiling the other does. */
    private static final double FLOPS_WORTH_A_WARM_UP = 1e9;

    private final Tiles tiles;
    private final double smallFlops;
    private final int threadCount;
    private final Tally tally = new Tally();
    private final Tile<?> scalar = new ScalarTile();
    private final Set<Precision> compiled = EnumSet.noneOf(Precision.class);
    private final Map<Tile<?>, List<Worker<?>>> workers = new HashMap<>();
    private final ExecutorService threads;

    public Kernel(int threadCount) {
        this(threadCount, Tiles.BEST, SMALL_FLOPS);
    }

    Kernel(int threadCount, Tiles tiles, double smallFlops) {
        if (threadCount < 1) {
            throw new IllegalArgumentException("A product needs at least one thread, not " + threadCount);
        }
        this.tiles = tiles;
        this.smallFlops = smallFlops;
        this.threadCount = threadCount;
        threads = Executors.newFixedThreadPool(
                threadCount,
                Thread.ofPlatform().name("cannon-worker-", 0).daemon().factory());
    }

    /** Returns the tile in use, as in {@code 256-bit} or {@code scalar}. */
    public String name() {
        return tiles.forDouble().name;
    }

    /** Returns how often a term of a sum of floats is rounded at most: within its block, and once for each block. */
    public static double roundingsInSingle(long depth) {
        double terms = 2.0 * (double) depth;
        return Math.min(terms, Tile.MAX_DEPTH) + Math.ceil(terms / (Tile.MAX_DEPTH / 3.0));
    }

    /** Returns the operations done so far. Any thread may ask. */
    public long flopsDone() {
        return tally.flops();
    }

    /** Has the tile compiled, if that pays for so much work. */
    public void prepareFor(Precision precision, double flops) {
        if (!compiled.contains(precision) && (flops >= smallFlops || tally.flops() >= FLOPS_WORTH_A_WARM_UP)) {
            join(CompletableFuture.runAsync(tiles.of(precision)::warmUp, threads));
            compiled.add(precision);
            workers.remove(scalar);
        }
    }

    public void multiply(Product product) {
        multiplyDuring(product, () -> {});
    }

    /**
     * Multiplies while the calling thread runs {@code meanwhile}; a small product is over before that starts. If {@code
     * meanwhile} throws, the product is abandoned. Either way no worker touches the blocks after this call.
     */
    public void multiplyDuring(Product product, Runnable meanwhile) {
        CompletableFuture<?> done = start(product);
        try {
            meanwhile.run();
        } catch (RuntimeException | Error e) {
            tally.setCancelled(true);
            throw e;
        } finally {
            join(done);
        }
    }

    private CompletableFuture<?> start(Product product) {
        tally.setCancelled(false);
        Block c = product.c();
        boolean small = product.flops() < smallFlops;
        Tile<?> tile = small && !compiled.contains(c.precision()) ? scalar : tiles.of(c.precision());
        List<Worker<?>> team = workers.computeIfAbsent(tile, this::newWorkers);
        Executor executor = small ? Runnable::run : threads;
        Split split = Split.of(threadCount, c.rows(), c.columns());
        CompletableFuture<?>[] parts = new CompletableFuture<?>[threadCount];
        for (int i = 0; i < parts.length; i++) {
            Worker<?> worker = team.get(i);
            Product part = product.slice(
                    Range.block(c.rows(), i / split.columns(), split.rows()),
                    Range.block(c.columns(), i % split.columns(), split.columns()));
            parts[i] = CompletableFuture.runAsync(() -> worker.multiply(part), executor);
        }
        return CompletableFuture.allOf(parts);
    }

    private List<Worker<?>> newWorkers(Tile<?> tile) {
        return Stream.<Worker<?>>generate(() -> new Worker<>(tile, tally))
                .limit(threadCount)
                .toList();
    }

    private static void join(CompletableFuture<?> done) {
        try {
            done.join();
        } catch (CompletionException e) {
            switch (e.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw e;
            }
        }
    }

    @Override
    public void close() {
        threads.close();
    }
}
