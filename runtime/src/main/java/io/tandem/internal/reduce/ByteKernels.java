package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The arithmetic reductions of signed and unsigned bytes. */
final class ByteKernels extends Kernels {
    private final byte[] left;
    private final byte[] right;
    /** Flipping a byte's top bit turns unsigned order into signed order. */
    private final int flip;

    ByteKernels(byte[] left, byte[] right, boolean signed) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
        this.flip = signed ? 0 : Byte.MIN_VALUE;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        int count = bytes / Byte.BYTES;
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
            right[i] = (byte) (left[i] + right[i]);
        }
    }

    private void product(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (byte) (left[i] * right[i]);
        }
    }

    private void min(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (byte) (Math.min(left[i] ^ flip, right[i] ^ flip) ^ flip);
        }
    }

    private void max(int count) {
        for (int i = 0; i < count; i++) {
            right[i] = (byte) (Math.max(left[i] ^ flip, right[i] ^ flip) ^ flip);
        }
    }
}
