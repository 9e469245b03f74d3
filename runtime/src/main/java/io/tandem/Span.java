package io.tandem;

import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Spans;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.Optional;

/**
 * What a call sends or receives: some memory, an origin in it, a {@link Layout} and a count of elements. A span is an
 * immutable view that copies nothing, and only this interface's methods make one.
 *
 * {@snippet :
 * Span row = Span.of(matrix, 3 * columns, columns);
 * Span column = Span.of(matrix, 3, 1).strided(rows, 1, columns);
 * }
 *
 * <p>A negative count is an {@link IllegalArgumentException}, and a view that does not fit is an {@link
 * IndexOutOfBoundsException}.
 */
public interface Span {
    /** No data: for an empty message, or a buffer that this rank does not use. */
    Span EMPTY = MemorySpan.allocate(0);

    /** Stands for a collective's input where that already lies in its output buffer. */
    Span IN_PLACE = MemorySpan.allocate(0);

    /** Returns the whole array. */
    static Span of(byte[] array) {
        return Spans.ofArray(MemorySegment.ofArray(array), ElementType.BYTE, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(byte[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(boolean[] array) {
        return Spans.ofBooleans(array);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(boolean[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(char[] array) {
        return Spans.ofArray(MemorySegment.ofArray(array), ElementType.CHAR, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(char[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(short[] array) {
        return Spans.ofArray(MemorySegment.ofArray(array), ElementType.SHORT, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(short[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(int[] array) {
        return Spans.ofNumbers(array, MemorySegment.ofArray(array), ElementType.INT, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(int[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(long[] array) {
        return Spans.ofNumbers(array, MemorySegment.ofArray(array), ElementType.LONG, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(long[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(float[] array) {
        return Spans.ofNumbers(array, MemorySegment.ofArray(array), ElementType.FLOAT, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(float[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /** Returns the whole array. */
    static Span of(double[] array) {
        return Spans.ofNumbers(array, MemorySegment.ofArray(array), ElementType.DOUBLE, array.length);
    }

    /** Returns {@code count} elements of the array, from {@code offset} on. */
    static Span of(double[] array, int offset, int count) {
        return of(array).slice(offset, count);
    }

    /**
     * Returns the values of all the rows, one row after the other. The rows may differ in length. The span keeps the arrays
     * that are the rows now, and if it has one twice, nothing can be received into it. Making it takes time for each row.
     *
     * @throws IllegalArgumentException if a row is null
     */
    static Span of(double[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(float[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(long[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(int[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(short[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(char[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(byte[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /** As {@link #of(double[][])}. */
    static Span of(boolean[][] rows) {
        return ofRows(rows, 0, rows.length);
    }

    /**
     * As {@link #of(double[][])}, for {@code count} rows from row {@code first} on. The other rows may be null, and no view
     * can reach them.
     *
     * @param rows a two-dimensional array of any primitive type
     */
    static Span ofRows(Object[] rows, int first, int count) {
        return Spans.ofRows(rows, first, count);
    }

    /**
     * Returns a buffer's elements from its position to its limit, and never changes either. A typed buffer may have any
     * byte order. A {@code ByteBuffer} is plain bytes, so {@link #as} reads it in native order.
     */
    static Span of(Buffer buffer) {
        return Spans.ofBuffer(buffer);
    }

    /** Returns the bytes of a segment. */
    static Span of(MemorySegment segment) {
        return Spans.ofSegment(segment, ElementType.BYTE, null);
    }

    /** Returns a segment that holds a whole number of values of {@code type}. */
    static Span of(MemorySegment segment, ElementType type) {
        return Spans.ofSegment(segment, type, null);
    }

    /** Returns the whole of an array of any primitive type. */
    static Span ofArray(Object array) {
        return Spans.ofArray(array);
    }

    /** Returns the number of elements. */
    long count();

    /** Returns the size of the packed data, which is what a message carries. */
    long byteSize();

    /** Returns how each element lies in memory. */
    Layout layout();

    /** Returns {@code count} of this span's elements, from element {@code offset} on. */
    Span slice(long offset, long count);

    /**
     * Returns the same bytes as values of another type, such as a {@code double[]} as complex numbers.
     *
     * @throws IllegalArgumentException if the span has gaps or does not hold a whole number of such values
     */
    Span as(ElementType type);

    /**
     * Returns {@code count} elements of another layout, the first with its origin where this span starts. They may reach
     * beyond this span, backwards too, but not beyond the array, buffer or segment that it was made from.
     */
    Span as(Layout layout, long count);

    /**
     * Returns {@code count} blocks of {@code blockLength} elements whose starts are {@code stride} elements apart, the
     * first where this span starts. Each block is one element of the result. The bounds are those of {@link #as(Layout,
     * long)}.
     */
    Span strided(long count, long blockLength, long stride);

    /**
     * Copies the packed data to the start of {@code target}'s. The two may have any layouts and may overlap, so this
     * also packs, unpacks and transposes.
     *
     * @throws IllegalArgumentException if the target is smaller or read-only
     */
    void copyTo(Span target);

    /** Returns whether the two spans share a byte. Spans that only interleave do not. */
    boolean overlaps(Span other);

    /** Returns the memory itself if it lies packed, which rows, booleans and a foreign byte order never do. */
    Optional<MemorySegment> segment();
}
