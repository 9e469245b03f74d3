package io.tandem.internal.npy;

import static java.util.stream.Collectors.joining;

import io.tandem.ElementType;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Some indices on each axis of an array: {@code count} of them, from {@code start} on. */
@SuppressWarnings("ArrayRecordComponent") // Boxes are never changed or compared.
record Box(long[] start, long[] count) {
    /** As in NumPy. */
    private static final int MAX_AXES = 64;

    /** Returns a block's box, after checking it against the array and against its span. */
    static Box of(Piece block, long[] shape) {
        Box box = new Box(block.start(), block.count());
        boolean fits = box.start.length == shape.length && box.count.length == shape.length;
        for (int axis = 0; fits && axis < shape.length; axis++) {
            fits = box.start[axis] >= 0 && box.count[axis] >= 0 && box.count[axis] <= shape[axis] - box.start[axis];
        }
        if (!fits) {
            throw new IllegalArgumentException(box + " does not fit an array of " + describe(shape));
        }
        long bytes = block.data().byteSize();
        long values = bytes == 0 ? 0 : bytes / NumberType.of(block.data()).bytes;
        if (values != box.volume()) {
            throw new IllegalArgumentException(
                    "%s has %d values, but its span has %d".formatted(box, box.volume(), values));
        }
        return box;
    }

    static void requireShape(long[] shape) {
        if (shape.length > MAX_AXES) {
            throw new IllegalArgumentException("an array may have " + MAX_AXES + " axes, not " + shape.length);
        }
        long volume = 1;
        for (long length : shape) {
            if (length < 0 || length > Long.MAX_VALUE / volume) {
                throw new IllegalArgumentException(
                        describe(shape) + (length < 0 ? " has a negative length" : " is beyond any memory"));
            }
            volume *= Math.max(length, 1);
        }
    }

    static long volume(long[] lengths) {
        return Arrays.stream(lengths).reduce(1, (a, b) -> a * b);
    }

    static String describe(long[] shape) {
        return shape.length == 0
                ? "()"
                : Arrays.stream(shape).mapToObj(String::valueOf).collect(joining(" x "));
    }

    static long[] reversed(long[] values) {
        return IntStream.range(0, values.length)
                .mapToLong(i -> values[values.length - 1 - i])
                .toArray();
    }

    long volume() {
        return volume(count);
    }

    Box reversed() {
        return new Box(reversed(start), reversed(count));
    }

    /** Returns the part that has only these indices on one axis, counted from the box's own start. */
    Box slice(int axis, long from, long length) {
        Box part = new Box(start.clone(), count.clone());
        part.start[axis] += from;
        part.count[axis] = length;
        return part;
    }

    /** Returns the indices that both boxes have, which may be none. */
    Box intersection(Box other) {
        Box common = new Box(new long[start.length], new long[start.length]);
        for (int axis = 0; axis < start.length; axis++) {
            common.start[axis] = Math.max(start[axis], other.start[axis]);
            long end = Math.min(start[axis] + count[axis], other.start[axis] + other.count[axis]);
            common.count[axis] = Math.max(0, end - common.start[axis]);
        }
        return common;
    }

    /** Returns this box's bytes in a memory that holds a larger box in C order. */
    Span within(Box outer, int valueBytes, MemorySegment memory) {
        long first = firstIndex(outer.count) - outer.firstIndex(outer.count);
        return Span.of(memory).slice(first * valueBytes, 1).as(layout(outer.count, valueBytes), 1);
    }

    /** Returns where the box lies in an array in C order that begins at byte {@code offset}. */
    FileRegion in(long[] shape, int valueBytes, long offset) {
        return FileRegion.at(offset + firstIndex(shape) * valueBytes).laidOutAs(layout(shape, valueBytes));
    }

    private long firstIndex(long[] shape) {
        long index = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            index = index * shape[axis] + start[axis];
        }
        return index;
    }

    private Layout layout(long[] shape, int valueBytes) {
        Layout layout = Layout.of(ElementType.BYTE).repeat(valueBytes);
        long stride = valueBytes;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            layout = layout.stridedBytes(count[axis], 1, stride);
            stride *= shape[axis];
        }
        return layout;
    }

    @Override
    public String toString() {
        return "the block with start " + Arrays.toString(start) + " and count " + Arrays.toString(count);
    }
}
