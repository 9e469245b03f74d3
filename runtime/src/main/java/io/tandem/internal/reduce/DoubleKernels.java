package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The predefined reductions of doubles and their complex numbers. */
final class DoubleKernels extends Kernels {
    private final double[] left;
    private final double[] right;
    private final boolean complex;

    DoubleKernels(double[] left, double[] right, boolean complex) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
        this.complex = complex;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        if (complex && reduction == BuiltIn.PRODUCT) {
            complexProduct(bytes / Double.BYTES);
            return;
        }
        combine(reduction, left, right, right, 0, bytes / Double.BYTES);
    }

    @Override
    void combine(BuiltIn reduction, Object left, Object right, Object result, int from, int to) {
        switch (reduction) {
            case SUM -> sum((double[]) left, (double[]) right, (double[]) result, from, to);
            case PRODUCT -> product((double[]) left, (double[]) right, (double[]) result, from, to);
            case MIN -> min((double[]) left, (double[]) right, (double[]) result, from, to);
            case MAX -> max((double[]) left, (double[]) right, (double[]) result, from, to);
            default -> throw unchecked(reduction);
        }
    }

    private static void sum(double[] left, double[] right, double[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] + right[i];
        }
    }

    private static void product(double[] left, double[] right, double[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] * right[i];
        }
    }

    private static void min(double[] left, double[] right, double[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.min(left[i], right[i]);
        }
    }

    private static void max(double[] left, double[] right, double[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.max(left[i], right[i]);
        }
    }

    private void complexProduct(int count) {
        for (int i = 0; i < count; i += 2) {
            double real = left[i] * right[i] - left[i + 1] * right[i + 1];
            right[i + 1] = left[i] * right[i + 1] + left[i + 1] * right[i];
            right[i] = real;
        }
    }
}
