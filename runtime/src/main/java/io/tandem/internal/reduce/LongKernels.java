package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The predefined reductions of longs. */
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
        int count = bytes / Long.BYTES;
        switch (reduction) {
            case SUM -> sum(count);
            case PRODUCT -> product(count);
            case MIN -> min(count);
            case MAX -> max(count);
            case LOGICAL_AND -> logicalAnd(count);
            case LOGICAL_OR -> logicalOr(count);
            case LOGICAL_XOR -> logicalXor(count);
            case BITWISE_AND -> bitwiseAnd(count);
            case BITWISE_OR -> bitwiseOr(count);
            case BITWISE_XOR -> bitwiseXor(count);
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

    private void logicalAnd(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = truth(left[i]) & truth(right[i]);
        }
    }

    private void logicalOr(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = truth(left[i] | right[i]);
        }
    }

    private void logicalXor(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = truth(left[i]) ^ truth(right[i]);
        }
    }

    private void bitwiseAnd(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = left[i] & right[i];
        }
    }

    private void bitwiseOr(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = left[i] | right[i];
        }
    }

    private void bitwiseXor(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = left[i] ^ right[i];
        }
    }

    /** Returns 0 for zero and 1 for any other value, without a branch. */
    private static long truth(long value) {
        return (value | -value) >>> (Long.SIZE - 1);
    }
}
