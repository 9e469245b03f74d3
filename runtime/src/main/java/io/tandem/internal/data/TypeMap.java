package io.tandem.internal.data;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Layout}: a {@link Shape}, its {@link Contents}, and MPI's rules for bounds. */
public final class TypeMap implements Layout {
    private static final TypeMap[] BASIC = basicLayouts();

    /** Bounds that {@link #resized} has set. Once any part of a layout has them, its other parts do not bound it. */
    private record Markers(long lower, long upper) {
        Markers shifted(long lowerBy, long upperBy) {
            return new Markers(Math.addExact(lower, lowerBy), Math.addExact(upper, upperBy));
        }

        Markers including(@Nullable Markers other) {
            return other == null ? this : new Markers(Math.min(lower, other.lower), Math.max(upper, other.upper));
        }
    }

    private final Shape shape;
    private final long start;
    private final Contents contents;
    private final @Nullable Markers markers;
    private final long byteSize;
    private final long trueLowerBound;
    private final long trueExtent;
    private final long extent;
    private final boolean dense;

    private TypeMap(Shape shape, long start, Contents contents, @Nullable Markers markers) {
        this.shape = shape;
        this.byteSize = shape.byteSize();
        this.start = byteSize == 0 ? 0 : start;
        this.contents = contents;
        this.markers = markers;
        trueLowerBound = Math.addExact(this.start, shape.lower());
        trueExtent = Math.subtractExact(Math.addExact(this.start, shape.upper()), trueLowerBound);
        extent = markers == null
                ? Math.multiplyExact(Math.ceilDiv(trueExtent, contents.alignment()), contents.alignment())
                : Math.subtractExact(markers.upper, markers.lower);
        dense = shape instanceof Run && extent == byteSize;
    }

    private static TypeMap[] basicLayouts() {
        TypeMap[] layouts = new TypeMap[ElementType.values().length];
        int next = 0;
        for (ElementType type : ElementType.values()) {
            layouts[next++] = new TypeMap(new Run(type.byteSize()), 0, Contents.of(type), null);
        }
        return layouts;
    }

    @SuppressWarnings("EnumOrdinal") // Every span starts here, and the table is built in the same order.
    public static TypeMap of(ElementType type) {
        return BASIC[type.ordinal()];
    }

    public static TypeMap of(Layout layout) {
        if (layout instanceof TypeMap ours) {
            return ours;
        }
        throw Arguments.foreign(layout, "Layout");
    }

    public static TypeMap struct(long[] blockLengths, long[] byteDisplacements, Layout[] layouts) {
        Arguments.requireSameLength(blockLengths.length, "block lengths", layouts.length, "layouts");
        return join(blockLengths, byteDisplacements, 1, layouts);
    }

    @Override
    public TypeMap repeat(long count) {
        return repeat(Arguments.notNegative(count, "count"), extent);
    }

    @Override
    public TypeMap strided(long count, long blockLength, long stride) {
        return stridedBytes(count, blockLength, bytesOf(stride));
    }

    @Override
    public TypeMap stridedBytes(long count, long blockLength, long byteStride) {
        return repeat(Arguments.notNegative(blockLength, "block length"))
                .repeat(Arguments.notNegative(count, "count"), byteStride);
    }

    @Override
    public TypeMap indexed(long[] blockLengths, long[] displacements) {
        return indexed(blockLengths, displacements, extent);
    }

    @Override
    public TypeMap indexedBytes(long[] blockLengths, long[] byteDisplacements) {
        return indexed(blockLengths, byteDisplacements, 1);
    }

    @Override
    public TypeMap subarray(long[] sizes, Range... box) {
        return subarray(
                sizes,
                Arrays.stream(box).mapToLong(Range::length).toArray(),
                Arrays.stream(box).mapToLong(Range::start).toArray());
    }

    @Override
    public TypeMap subarray(long[] sizes, long[] lengths, long[] starts) {
        Arguments.requireSameLength(sizes.length, "sizes of the array", lengths.length, "lengths of the box");
        Arguments.requireSameLength(sizes.length, "sizes of the array", starts.length, "starts of the box");
        TypeMap box = this;
        for (int dimension = sizes.length - 1; dimension >= 0; dimension--) {
            long size = Arguments.notNegative(sizes[dimension], "size");
            long length = Arguments.notNegative(lengths[dimension], "length");
            if (starts[dimension] < 0 || length > size - starts[dimension]) {
                throw new IndexOutOfBoundsException("%d indices from %d on do not fit dimension %d of an array of %s"
                        .formatted(length, starts[dimension], dimension, Arrays.toString(sizes)));
            }
            box = box.indexed(new long[] {length}, new long[] {starts[dimension]})
                    .resized(0, box.bytesOf(size));
        }
        return box;
    }

    @Override
    public TypeMap firstBytes(long bytes) {
        if (Arguments.notNegative(bytes, "byte count") > 0 && byteSize == 0) {
            throw new IllegalArgumentException(bytes + " bytes do not fit " + this + ", however often it is repeated");
        }
        long count = bytes == 0 ? 0 : bytes / byteSize;
        TypeMap whole = repeat(count);
        long rest = bytes - whole.byteSize;
        if (rest == 0) {
            return whole;
        }
        List<Sequence.Part> parts = new ArrayList<>(List.of(new Sequence.Part(whole.shape, whole.start)));
        shape.forEachRun(bytesOf(count) + start, 0, (at, packed, length) -> {
            if (packed < rest) {
                parts.add(new Sequence.Part(new Run(Math.min(length, rest - packed)), at));
            }
        });
        Sequence.Part joined = Sequence.join(parts);
        ElementType type = contents.elementType();
        boolean typed = type != null && rest % type.byteSize() == 0;
        return new TypeMap(joined.shape(), joined.offset(), typed ? contents : Contents.of(ElementType.BYTE), null);
    }

    @Override
    public TypeMap resized(long lowerBound, long extent) {
        try {
            return new TypeMap(shape, start, contents, new Markers(lowerBound, Math.addExact(lowerBound, extent)));
        } catch (ArithmeticException e) {
            throw overflow("lower bound " + lowerBound + " plus extent " + extent, e);
        }
    }

    @Override
    public TypeMap packedAs(ElementType type) {
        if (byteSize % type.byteSize() != 0
                || (byteSize > 0
                        && type != ElementType.BYTE
                        && !contents.signature().spells(type, 0, byteSize))) {
            throw new IllegalArgumentException("the packed data of " + this + " is not a sequence of " + type);
        }
        return new TypeMap(shape, start, Contents.of(type).alignedTo(contents.alignment()), markers);
    }

    @Override
    public long byteSize() {
        return byteSize;
    }

    @Override
    public long extent() {
        return extent;
    }

    @Override
    public long lowerBound() {
        return markers == null ? trueLowerBound : markers.lower;
    }

    @Override
    public long trueLowerBound() {
        return trueLowerBound;
    }

    @Override
    public long trueExtent() {
        return trueExtent;
    }

    @Override
    public Optional<ElementType> elementType() {
        return Optional.ofNullable(contents.elementType());
    }

    /** As {@link #elementType()}, without allocating. */
    public @Nullable ElementType elementTypeOrNull() {
        return contents.elementType();
    }

    @Override
    public OptionalLong basicElements(long bytes) {
        long count = contents.signature().count(Arguments.notNegative(bytes, "byte count"));
        boolean whole = count != TypeSignature.INSIDE_A_VALUE && (byteSize > 0 || bytes == 0);
        return whole ? OptionalLong.of(count) : OptionalLong.empty();
    }

    @Override
    public String toString() {
        ElementType type = contents.elementType();
        if (type != null && dense && start == 0 && byteSize == type.byteSize()) {
            return type.name();
        }
        return "Layout[%d bytes of %s, extent %d]".formatted(byteSize, type == null ? "mixed types" : type, extent);
    }

    /** Returns the layout of the same values without gaps. */
    TypeMap packed() {
        return new TypeMap(new Run(byteSize), 0, contents, new Markers(0, byteSize));
    }

    Shape shape() {
        return shape;
    }

    /** Returns the offset of the first packed byte from the origin. */
    long start() {
        return start;
    }

    Contents contents() {
        return contents;
    }

    /** Returns whether any number of elements make a single run. */
    boolean isDense() {
        return dense;
    }

    /** Returns the size of a stride of so many elements. */
    long bytesOf(long stride) {
        try {
            return Math.multiplyExact(stride, extent);
        } catch (ArithmeticException e) {
            throw overflow("stride " + stride + " of " + this, e);
        }
    }

    /** Checks that {@code count} elements, the first with its origin at {@code origin}, lie within a memory. */
    void requireFit(long count, long origin, long memoryBytes) {
        if (count == 0 || byteSize == 0) {
            return;
        }
        // The usual case, in numbers too small to overflow.
        boolean small = (count | byteSize) < 1L << 31 && origin >= 0;
        if (!(dense && start == 0 && small && count * byteSize <= memoryBytes - origin)) {
            requireReachFits(count, origin, memoryBytes);
        }
    }

    private void requireReachFits(long count, long origin, long memoryBytes) {
        try {
            long first = Math.addExact(origin, trueLowerBound);
            long last = Math.addExact(first, Math.multiplyExact(count - 1, extent));
            long lower = Math.min(first, last);
            long upper = Math.addExact(Math.max(first, last), trueExtent);
            long packedBytes = Math.multiplyExact(count, byteSize);
            if (lower < 0 || upper > memoryBytes) {
                throw new IndexOutOfBoundsException(
                        "%d of %s (%d bytes of data) reach from byte %d to byte %d of a memory of %d bytes"
                                .formatted(count, this, packedBytes, lower, upper, memoryBytes));
            }
        } catch (ArithmeticException e) {
            throw new IndexOutOfBoundsException(
                    "%d of %s do not fit a memory of %d bytes".formatted(count, this, memoryBytes));
        }
    }

    private TypeMap repeat(long count, long byteStride) {
        try {
            Markers outer = null;
            if (markers != null && count > 0) {
                long reach = Math.multiplyExact(count - 1, byteStride);
                outer = markers.shifted(Math.min(reach, 0), Math.max(reach, 0));
            }
            return new TypeMap(Repetition.of(shape, count, byteStride), start, contents, outer);
        } catch (ArithmeticException e) {
            throw overflow("%d times %s, %d bytes apart,".formatted(count, this, byteStride), e);
        }
    }

    private TypeMap indexed(long[] blockLengths, long[] displacements, long unitBytes) {
        Layout[] layouts = new Layout[blockLengths.length];
        Arrays.fill(layouts, this);
        TypeMap joined = join(blockLengths, displacements, unitBytes, layouts);
        return new TypeMap(joined.shape, joined.start, contents, joined.markers);
    }

    private static TypeMap join(long[] blockLengths, long[] displacements, long unitBytes, Layout[] layouts) {
        Arguments.requireSameLength(blockLengths.length, "block lengths", displacements.length, "displacements");
        List<TypeMap> blocks = new ArrayList<>();
        List<Sequence.Part> parts = new ArrayList<>();
        Markers markers = null;
        try {
            for (int i = 0; i < layouts.length; i++) {
                if (blockLengths[i] < 0) {
                    throw new IllegalArgumentException("length " + blockLengths[i] + " of block " + i + " is negative");
                }
                TypeMap block = of(layouts[i]).repeat(blockLengths[i]);
                long at = blockLengths[i] == 0 ? 0 : Math.multiplyExact(displacements[i], unitBytes);
                blocks.add(block);
                parts.add(new Sequence.Part(block.shape, Math.addExact(at, block.start)));
                markers = block.markers == null
                        ? markers
                        : block.markers.shifted(at, at).including(markers);
            }
            Sequence.Part joined = Sequence.join(parts);
            return new TypeMap(joined.shape(), joined.offset(), Contents.join(blocks), markers);
        } catch (ArithmeticException e) {
            LongSummaryStatistics range = Arrays.stream(displacements).summaryStatistics();
            throw overflow("a layout with displacements from " + range.getMin() + " to " + range.getMax(), e);
        }
    }

    private static IllegalArgumentException overflow(String what, ArithmeticException cause) {
        return new IllegalArgumentException(what + " overflows a long", cause);
    }
}
