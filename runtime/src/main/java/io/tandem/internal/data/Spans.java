package io.tandem.internal.data;

import io.tandem.ElementType;
import io.tandem.Span;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes the span of a whole array, buffer or segment. */
@SuppressWarnings("IfChainToSwitch") // A pattern switch would cost the first message a bootstrap.
public final class Spans {
    /** Never started, so it owns no arena: what it may not touch is confined. */
    private static final Thread STRANGER = new Thread(null, null, "tandem-never-started", 0, false);

    private Spans() {}

    public static MemorySpan ofArray(MemorySegment array, ElementType type, long count) {
        return new MemorySpan(new PlainMemory(array, false), null, TypeMap.of(type), count, array);
    }

    /** As {@link #ofArray(MemorySegment, ElementType, long)}, for an array of ints, longs, floats or doubles. */
    public static MemorySpan ofNumbers(Object array, MemorySegment segment, ElementType type, long count) {
        return new MemorySpan(new PlainMemory(segment, false, array, type), null, TypeMap.of(type), count, segment);
    }

    public static Span ofArray(Object array) {
        if (array instanceof byte[] bytes) {
            return Span.of(bytes);
        } else if (array instanceof double[] doubles) {
            return Span.of(doubles);
        } else if (array instanceof int[] ints) {
            return Span.of(ints);
        } else if (array instanceof long[] longs) {
            return Span.of(longs);
        } else if (array instanceof float[] floats) {
            return Span.of(floats);
        } else if (array instanceof short[] shorts) {
            return Span.of(shorts);
        } else if (array instanceof char[] chars) {
            return Span.of(chars);
        } else if (array instanceof boolean[] booleans) {
            return Span.of(booleans);
        }
        throw new IllegalArgumentException(
                array.getClass().getTypeName() + " is not a one-dimensional array of a primitive type");
    }

    public static MemorySpan ofRows(Object[] matrix, int first, int count) {
        Class<?> value = matrix.getClass().componentType().componentType();
        if (value == null || !value.isPrimitive()) {
            throw new IllegalArgumentException(
                    matrix.getClass().getTypeName() + " is not a two-dimensional array of a primitive type");
        }
        if (first < 0 || Arguments.notNegative(count, "count") > matrix.length - first) {
            throw new IndexOutOfBoundsException(
                    "%d rows from row %d on do not fit an array of %d rows".formatted(count, first, matrix.length));
        }
        Memory[] rows = new Memory[count];
        int filled = 0;
        for (int i = 0; i < count; i++) {
            Memory row = rowOf(matrix, first + i);
            if (row.byteSize() > 0) {
                rows[filled++] = row;
            }
        }
        RowsMemory memory = new RowsMemory(Arrays.copyOf(rows, filled));
        TypeMap basic = TypeMap.of(ofArray(Array.newInstance(value, 0)).layout());
        return new MemorySpan(memory, null, basic, memory.byteSize() / basic.byteSize(), null);
    }

    private static Memory rowOf(Object[] matrix, int row) {
        Object values = matrix[row];
        if (values == null) {
            throw new IllegalArgumentException(
                    "row %d of the %s is null".formatted(row, matrix.getClass().getTypeName()));
        }
        return MemorySpan.of(ofArray(values)).memory();
    }

    public static MemorySpan ofBooleans(boolean[] array) {
        return new MemorySpan(new BooleanMemory(array), null, TypeMap.of(ElementType.BOOLEAN), array.length, null);
    }

    /** Returns the span of a segment, which {@code lease} guards if it is the pool's. */
    public static MemorySpan ofSegment(MemorySegment segment, ElementType type, @Nullable Lease lease) {
        long count = type == ElementType.BYTE ? segment.byteSize() : wholeValues(segment.byteSize(), type);
        return new MemorySpan(new PlainMemory(segment, isConfined(segment)), lease, TypeMap.of(type), count, segment);
    }

    public static MemorySpan ofBuffer(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return ofBuffer(buffer, ElementType.BYTE, ByteOrder.nativeOrder());
        } else if (buffer instanceof DoubleBuffer doubles) {
            return ofBuffer(buffer, ElementType.DOUBLE, doubles.order());
        } else if (buffer instanceof IntBuffer ints) {
            return ofBuffer(buffer, ElementType.INT, ints.order());
        } else if (buffer instanceof LongBuffer longs) {
            return ofBuffer(buffer, ElementType.LONG, longs.order());
        } else if (buffer instanceof FloatBuffer floats) {
            return ofBuffer(buffer, ElementType.FLOAT, floats.order());
        } else if (buffer instanceof ShortBuffer shorts) {
            return ofBuffer(buffer, ElementType.SHORT, shorts.order());
        }
        return ofBuffer(buffer, ElementType.CHAR, ((CharBuffer) buffer).order());
    }

    static long wholeValues(long bytes, ElementType type) {
        if (bytes % type.byteSize() != 0) {
            throw new IllegalArgumentException(
                    "%d bytes are not a whole number of %s, which has %d".formatted(bytes, type, type.byteSize()));
        }
        return bytes / type.byteSize();
    }

    private static MemorySpan ofBuffer(Buffer buffer, ElementType type, ByteOrder order) {
        MemorySegment segment = MemorySegment.ofBuffer(buffer);
        boolean confined = isConfined(segment);
        if (order.equals(ByteOrder.nativeOrder())) {
            return new MemorySpan(
                    new PlainMemory(segment, confined), null, TypeMap.of(type), buffer.remaining(), segment);
        }
        Memory swapped = SwappedMemory.of(segment, confined, type.byteSize(), order);
        return new MemorySpan(swapped, null, TypeMap.of(type), buffer.remaining(), null);
    }

    private static boolean isConfined(MemorySegment segment) {
        return !segment.isAccessibleBy(STRANGER);
    }
}
