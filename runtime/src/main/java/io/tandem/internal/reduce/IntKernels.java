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
        combine(reduction, left, right, right, 0, bytes / Integer.BYTES);
    }

    @Override
    void combine(BuiltIn reduction, Object left, Object right, Object result, int from, int to) {
        switch (reduction) {
            case SUM -> sum((int[]) left, (int[]) right, (int[]) result, from, to);
            case PRODUCT -> product((int[]) left, (int[]) right, (int[]) result, from, to);
            case MIN -> min((int[]) left, (int[]) right, (int[]) result, from, to);
            case MAX -> max((int[]) left, (int[]) right, (int[]) result, from, to);
            default -> throw unchecked(reduction);
        }
    }

    private static void sum(int[] left, int[] right, int[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] + right[i];
        }
    }

    private static void product(int[] left, int[] right, int[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] * right[i];
        }
    }

    private static void min(int[] left, int[] right, int[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.min(left[i], right[i]);
        }
    }

    private static void max(int[] left, int[] right, int[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.max(left[i], right[i]);
        }
    }
}
