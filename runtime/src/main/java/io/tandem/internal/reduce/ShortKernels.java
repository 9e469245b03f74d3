package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The arithmetic reductions of shorts and chars. */
final class ShortKernels extends Kernels {
    private final short[] left;
    private final short[] right;
    /** Flipping a char's top bit turns its order into a short's. */
    private final int flip;

    ShortKernels(short[] left, short[] right, boolean signed) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
        this.flip = signed ? 0 : Short.MIN_VALUE;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        int count = bytes / Short.BYTES;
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
            right[i] = (short) (left[i] + right[i]);
        }
    }

    private void product(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (short) (left[i] * right[i]);
        }
    }

    private void min(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (short) (Math.min(left[i] ^ flip, right[i] ^ flip) ^ flip);
        }
    }

    private void max(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (short) (Math.max(left[i] ^ flip, right[i] ^ flip) ^ flip);
        }
    }
}
