package io.tandem.internal.reduce;

import io.tandem.ElementType;
import java.lang.foreign.MemorySegment;

/**
 * Two arrays of one type, and the loops that combine them. Each loop is a method of its own, so that the JIT profiles and
 * vectorises it by itself.
 */
abstract sealed class Kernels
        permits BitKernels,
                ByteKernels,
                ShortKernels,
                IntKernels,
                LongKernels,
                FloatKernels,
                DoubleKernels,
                PairKernels {
    private final MemorySegment left;
    private final MemorySegment right;

    Kernels(MemorySegment left, MemorySegment right) {
        this.left = left;
        this.right = right;
    }

    static Kernels ofBits(ElementType type, int bytes) {
        return new BitKernels(new long[bytes / Long.BYTES], new long[bytes / Long.BYTES], type.byteSize());
    }

    static Kernels ofNumbers(ElementType type, int bytes) {
        return switch (type) {
            case BYTE, UNSIGNED_BYTE, BOOLEAN ->
                new ByteKernels(new byte[bytes], new byte[bytes], type == ElementType.BYTE);
            case SHORT, CHAR ->
                new ShortKernels(
                        new short[bytes / Short.BYTES], new short[bytes / Short.BYTES], type == ElementType.SHORT);
            case INT -> new IntKernels(new int[bytes / Integer.BYTES], new int[bytes / Integer.BYTES]);
            case LONG -> new LongKernels(new long[bytes / Long.BYTES], new long[bytes / Long.BYTES]);
            case FLOAT, FLOAT_COMPLEX ->
                new FloatKernels(
                        new float[bytes / Float.BYTES],
                        new float[bytes / Float.BYTES],
                        type == ElementType.FLOAT_COMPLEX);
            case DOUBLE, DOUBLE_COMPLEX ->
                new DoubleKernels(
                        new double[bytes / Double.BYTES],
                        new double[bytes / Double.BYTES],
                        type == ElementType.DOUBLE_COMPLEX);
            case SHORT_INT, INT_INT, LONG_INT, FLOAT_INT, DOUBLE_INT, LONG_LONG, DOUBLE_DOUBLE ->
                new PairKernels(new byte[bytes], new byte[bytes], type);
        };
    }

    final MemorySegment left() {
        return left;
    }

    final MemorySegment right() {
        return right;
    }

    /** Combines the first {@code bytes} of both arrays into the right one. */
    abstract void combine(BuiltIn reduction, int bytes);

    /** For the arithmetic of ints, longs, floats and doubles: combines the same elements of any arrays of this type. */
    void combine(BuiltIn reduction, Object left, Object right, Object result, int from, int to) {
        throw unchecked(reduction);
    }

    final IllegalStateException unchecked(BuiltIn reduction) {
        return new IllegalStateException(reduction + " reached " + getClass().getSimpleName() + " without a check");
    }
}
