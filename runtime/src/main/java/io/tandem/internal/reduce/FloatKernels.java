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
        int count = bytes / Float.BYTES;
        switch (reduction) {
            case SUM -> sum(count);
            case PRODUCT -> {
                if (complex) {
                    complexProduct(count);
                } else {
                    product(count);
                }
            }
            case MIN -> min(count);
            case MAX -> max(count);
            default -> throw unchecked(reduction);
        }
    }

    private void sum(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = left[i] + right[i];
        }
    }

    private void product(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = left[i] * right[i];
        }
    }

    private void min(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = Math.min(left[i], right[i]);
        }
    }

    private void max(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = Math.max(left[i], right[i]);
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
