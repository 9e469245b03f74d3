package io.tandem;

import io.tandem.internal.data.BlockList;

/**
 * One {@link Span} for each peer of a collective. Counts and displacements are in elements and are checked here.
 * Blocks are immutable, and only this interface's methods make them.
 *
 * <p>A collective checks that its receive blocks are writable and overlap nothing, even through different views of one
 * memory. Unless each side is cut from one span, that compares every pair, so keep such blocks for the next call.
 */
public interface Blocks {
    /** No blocks: for a buffer that this rank does not use. */
    Blocks EMPTY = BlockList.ofSpans();

    /** Stands for a collective's input where that already lies in its output blocks. */
    Blocks IN_PLACE = BlockList.ofSpans();

    /**
     * Gives peer p {@code counts[p]} elements of {@code span}, from {@code displacements[p]} on. The displacement of an
     * empty block does not matter.
     *
     * @throws IllegalArgumentException if a count is negative
     * @throws IndexOutOfBoundsException if a block lies outside the span
     */
    static Blocks of(Span span, long[] counts, long[] displacements) {
        return BlockList.cut(span, counts.clone(), displacements.clone());
    }

    /** As {@link #of(Span, long[], long[])}. */
    static Blocks of(Span span, int[] counts, int[] displacements) {
        return BlockList.cut(span, widen(counts), widen(displacements));
    }

    /** Gives peer p {@code counts[p]} elements of {@code span}, the blocks lying end to end. */
    static Blocks of(Span span, long[] counts) {
        return BlockList.endToEnd(span, counts.clone());
    }

    /** As {@link #of(Span, long[])}. */
    static Blocks of(Span span, int[] counts) {
        return BlockList.endToEnd(span, widen(counts));
    }

    /** Gives peer p {@code spans[p]}. The spans may differ in memory and in layout. */
    static Blocks of(Span... spans) {
        return BlockList.ofSpans(spans);
    }

    /**
     * Cuts {@code span} into equal blocks.
     *
     * @throws IllegalArgumentException if {@code parts} does not divide its count
     */
    static Blocks even(Span span, int parts) {
        return BlockList.even(span, parts);
    }

    /** Cuts {@code span} into the nearly equal blocks of {@link Range#block}. */
    static Blocks balanced(Span span, int parts) {
        if (parts < 1) {
            throw new IllegalArgumentException(span.count() + " elements do not make " + parts + " blocks");
        }
        long[] counts = new long[parts];
        for (int part = 0; part < parts; part++) {
            counts[part] = Range.block(span.count(), part, parts).length();
        }
        return BlockList.endToEnd(span, counts);
    }

    /** Returns the number of blocks. */
    int size();

    /** Returns a peer's block. */
    Span get(int peer);

    /** Returns the number of elements in a peer's block. */
    long count(int peer);

    /**
     * Returns the element at which a peer's block starts in the span that it was cut from.
     *
     * @throws IllegalStateException if the blocks were given as separate spans
     */
    long displacement(int peer);

    /** Returns whether any of these blocks shares a byte with any of the others. */
    boolean overlaps(Blocks others);

    private static long[] widen(int[] values) {
        long[] wide = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }
}
