package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The predefined reductions of floats and their complex numbers. */
final class FloatKernels extends Kernels {
    private final float[] left;
    private final float[] right;
    private final boolean complex;

    FloatKernels(float[] left, float[] right, boolean complex) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
        this.complex = complex;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        if (complex && reduction == BuiltIn.PRODUCT) {
            complexProduct(bytes / Float.BYTES);
            return;
        }
        combine(reduction, left, right, right, 0, bytes / Float.BYTES);
    }

    @Override
    void combine(BuiltIn reduction, Object left, Object right, Object result, int from, int to) {
        switch (reduction) {
            case SUM -> sum((float[]) left, (float[]) right, (float[]) result, from, to);
            case PRODUCT -> product((float[]) left, (float[]) right, (float[]) result, from, to);
            case MIN -> min((float[]) left, (float[]) right, (float[]) result, from, to);
            case MAX -> max((float[]) left, (float[]) right, (float[]) result, from, to);
            default -> throw unchecked(reduction);
        }
    }

    private static void sum(float[] left, float[] right, float[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] + right[i];
        }
    }

    private static void product(float[] left, float[] right, float[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] * right[i];
        }
    }

    private static void min(float[] left, float[] right, float[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.min(left[i], right[i]);
        }
    }

    private static void max(float[] left, float[] right, float[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.max(left[i], right[i]);
        }
    }

    private void complexProduct(int count) {
        for (int i = 0; i < count; i += 2) {
            float real = left[i] * right[i] - left[i + 1] * right[i + 1];
            right[i + 1] = left[i] * right[i + 1] + left[i + 1] * right[i];
            right[i] = real;
        }
    }
}
