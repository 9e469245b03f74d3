package io.tandem.internal.reduce;

import java.lang.foreign.MemorySegment;

/** The bitwise and logical reductions of every integer type, as many values at a time as fit a long. */
final class BitKernels extends Kernels {
    private final long[] left;
    private final long[] right;
    private final int topBit;
    /** The top bit of each value in a long. */
    private final long tops;

    BitKernels(long[] left, long[] right, int valueBytes) {
        super(MemorySegment.ofArray(left), MemorySegment.ofArray(right));
        this.left = left;
        this.right = right;
        topBit = valueBytes * Byte.SIZE - 1;
        long bits = 0;
        for (int bit = topBit; bit < Long.SIZE; bit += topBit + 1) {
            bits |= 1L << bit;
        }
        tops = bits;
    }

    @Override
    void combine(BuiltIn reduction, int bytes) {
        // The last long may hold stale values too, which nobody unpacks.
        int count = Math.ceilDiv(bytes, Long.BYTES);
        if (reduction.isLogical()) {
            toZeroOrOne(left, count);
            toZeroOrOne(right, count);
        }
        switch (reduction) {
            case BITWISE_AND, LOGICAL_AND -> and(count);
            case BITWISE_OR, LOGICAL_OR -> or(count);
            case BITWISE_XOR, LOGICAL_XOR -> xor(count);
            default -> throw unchecked(reduction);
        }
    }

    /** Adding all ones to a value's lower bits carries into its top bit unless they are zero, and never beyond it. */
    private void toZeroOrOne(long[] values, int count) {
        long lower = ~tops;
        for (int i = 0; i < count; i++) {
            values[i] = ((((values[i] & lower) + lower) | values[i]) & tops) >>> topBit;
        }
    }

    private void and(int count) {
        for (int i = 0; i < count; i++) {
            right[i] &= left[i];
        }
    }

    private void or(int count) {
        for (int i = 0; i < count; i++) {
            right[i] |= left[i];
        }
    }

    private void xor(int count) {
        for (int i = 0; i < count; i++) {
            right[i] ^= left[i];
        }
    }
}
