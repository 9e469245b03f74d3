package io.tandem.cannon.internal.kernel;

/**
 * The innermost loop: a few rows of A times a few columns of B, with every sum in a register. Tiles are written out
 * line by line and touch only arrays, because the JIT keeps vectors in registers only while they are local variables.
 * The Vector API has a class for each precision, so each vector tile has a twin for floats.
 *
 * <p>A tile of floats sums from zero and adds to C last. Rounding then grows with the number of blocks and the depth of
 * one, and not with the whole depth.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
abstract class Tile<A> {
    static final int MAX_DEPTH = 768;

    /** The distance between rows of packed A. One more cache line keeps them out of the same cache sets. */
    static final int A_STRIDE = MAX_DEPTH + 8;

    final Numbers<A> numbers;
    final String name;
    final int rows;
    final int columns;

    /** How many rows of B are packed at once, up to {@link #MAX_DEPTH}. C is read and written once for each block. */
    final int blockDepth;

    /** How many columns of B are packed at once, which is also the distance between rows of {@code c}. */
    final int blockColumns;

    private boolean warm;

    Tile(Numbers<A> numbers, String name, int rows, int columns, int blockDepth, int blockColumns) {
        this.numbers = numbers;
        this.name = name;
        this.rows = rows;
        this.columns = columns;
        this.blockDepth = blockDepth;
        this.blockColumns = blockColumns;
    }

    /**
     * Adds the product of {@code rows} rows of {@code a} and {@code depth} adjacent rows of {@code b} to {@code c}. The depth
     * is even. Each factor has an array to itself, because an offset into one would cost instructions in every step.
     */
    abstract void multiply(int depth, A a, A b, A c, int cStart);

    /** Gets the JIT to compile this tile, once. */
    final synchronized void warmUp() {
        if (!warm) {
            WarmUp.run(this);
            warm = true;
        }
    }
}
