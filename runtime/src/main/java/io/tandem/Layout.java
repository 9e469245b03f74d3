package io.tandem;

import io.tandem.internal.data.TypeMap;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How one element of a {@link Span} lies in memory: MPI's derived datatype. Only the packed data travels, so sender and
 * receiver may use different layouts. Layouts are immutable, and only this interface's methods make them.
 *
 * {@snippet :
 * Layout doubles = Layout.of(ElementType.DOUBLE);
 * Layout column = doubles.strided(rows, 1, columns).resized(0, doubles.extent());
 * Span transposed = Span.of(matrix).as(column, columns);
 * }
 *
 * <p>Bounds and displacements are relative to the element's origin. Strides and displacements may be negative. A negative
 * count, or a size that overflows a {@code long}, is an {@link IllegalArgumentException}.
 *
 * <p>A strided layout takes the same memory whatever its count. An indexed one or a struct grows with its number of blocks.
 */
public interface Layout {
    /** Returns the layout of one value. */
    static Layout of(ElementType type) {
        return TypeMap.of(type);
    }

    /** Returns a record whose field i is {@code blockLengths[i]} of {@code layouts[i]} at its displacement. */
    static Layout struct(long[] blockLengths, long[] byteDisplacements, Layout... layouts) {
        return TypeMap.struct(blockLengths, byteDisplacements, layouts);
    }

    /** Returns {@code count} of this layout, each one extent after the last. */
    Layout repeat(long count);

    /** Returns {@code count} blocks of {@code blockLength} of this layout, starting {@code stride} extents apart. */
    Layout strided(long count, long blockLength, long stride);

    /** As {@link #strided}, with the stride in bytes. */
    Layout stridedBytes(long count, long blockLength, long byteStride);

    /** Returns blocks of this layout, of which block i starts {@code displacements[i]} extents from the origin. */
    Layout indexed(long[] blockLengths, long[] displacements);

    /** As {@link #indexed}, with the displacements in bytes. */
    Layout indexedBytes(long[] blockLengths, long[] byteDisplacements);

    /**
     * Returns a box within a row-major array of this layout, such as a tile without its halo. The origin and the extent are
     * those of the whole array.
     *
     * @param sizes the array's length in each dimension; the last changes fastest
     * @param box the indices to take in each dimension
     * @throws IndexOutOfBoundsException if the box does not lie within the array
     */
    Layout subarray(long[] sizes, Range... box);

    /** As {@link #subarray(long[], Range...)}, with the box's lengths and starts as MPI gives them. */
    Layout subarray(long[] sizes, long[] lengths, long[] starts);

    /**
     * As {@link #repeat}, as far as {@code bytes} of packed data reach. If they end inside an element, the result is plain
     * bytes, unless it consists of whole values of one type.
     */
    Layout firstBytes(long bytes);

    /** Returns the same data with other bounds, in bytes. They also bound every layout that is built from it. */
    Layout resized(long lowerBound, long extent);

    /**
     * Declares that the packed data consists of pairs or complex numbers, so that a padded struct of a double and an int
     * reduces as {@link ElementType#DOUBLE_INT}. Any data can be declared {@link ElementType#BYTE}, which goes with every type.
     *
     * @throws IllegalArgumentException if the packed values are not that type's parts, in order
     */
    Layout packedAs(ElementType type);

    /** Returns the size of the packed data. */
    long byteSize();

    /**
     * Returns the distance in bytes from one element's origin to the next's. Unless {@link #resized} has set it, it
     * covers the data and is padded to a multiple of the widest value, as a C struct is.
     */
    long extent();

    /** Returns the offset in bytes at which the extent begins. */
    long lowerBound();

    /** Returns the offset of the lowest byte of data, whatever {@link #resized} has set. */
    long trueLowerBound();

    /** Returns the number of bytes from the lowest byte of data to the highest, both included. */
    long trueExtent();

    /** Returns the one type that the packed data consists of, or nothing if it is mixed. */
    Optional<ElementType> elementType();

    /**
     * Counts the basic values in {@code bytes} of packed elements, as {@code MPI_Get_elements} does. A pair is two values
     * and a complex number is one.
     *
     * @return nothing if the bytes end inside a value
     */
    OptionalLong basicElements(long bytes);
}
