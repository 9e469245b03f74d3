package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The arithmetic reductions of longs. */
final class LongKernels extends Kernels {
    private final long[] left;
    private final long[] right;

    LongKernels(long[] left, long[] right) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        combine(reduction, left, right, right, 0, bytes / Long.BYTES);
    }

    @Override
    void combine(BuiltIn reduction, Object left, Object right, Object result, int from, int to) {
        switch (reduction) {
            case SUM -> sum((long[]) left, (long[]) right, (long[]) result, from, to);
            case PRODUCT -> product((long[]) left, (long[]) right, (long[]) result, from, to);
            case MIN -> min((long[]) left, (long[]) right, (long[]) result, from, to);
            case MAX -> max((long[]) left, (long[]) right, (long[]) result, from, to);
            default -> throw unchecked(reduction);
        }
    }

    private static void sum(long[] left, long[] right, long[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] + right[i];
        }
    }

    private static void product(long[] left, long[] right, long[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = left[i] * right[i];
        }
    }

    private static void min(long[] left, long[] right, long[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.min(left[i], right[i]);
        }
    }

    private static void max(long[] left, long[] right, long[] result, int from, int to) {
        for (int i = from; i < to; i++) {
            result[i] = Math.max(left[i], right[i]);
        }
    }
}
