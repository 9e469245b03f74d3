package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The arithmetic reductions of ints. */
final class IntKernels extends Kernels {
    private final int[] left;
    private final int[] right;

    IntKernels(int[] left, int[] right) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        int count = bytes / Integer.BYTES;
        switch (reduction) {
            case SUM -> sum(count);
            case PRODUCT -> product(count);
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
}
