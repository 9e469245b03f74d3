package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A view of one element of {@link MPI#DOUBLE_COMPLEX}: two doubles, the real part first. */
public final class DoubleComplex {
    private final DoubleBuffer parts;

    private DoubleComplex(DoubleBuffer parts) {
        this.parts = parts;
    }

    /** Returns the buffer's first number. */
    public static DoubleComplex get(DoubleBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the buffer's number at an index that counts complex numbers. */
    public static DoubleComplex get(DoubleBuffer buffer, int index) {
        return new DoubleComplex(
                index == 0
                        ? buffer
                        : buffer.duplicate()
                                .clear()
                                .position(Math.multiplyExact(2, index))
                                .slice());
    }

    /** Returns the array's first number. */
    public static DoubleComplex get(double[] array) {
        return get(array, 0);
    }

    /** Returns the array's number at an index that counts complex numbers. */
    public static DoubleComplex get(double[] array, int index) {
        return get(DoubleBuffer.wrap(array), index);
    }

    /** Returns the buffer's first number. */
    public static DoubleComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the buffer's number at an index that counts complex numbers. */
    public static DoubleComplex get(ByteBuffer buffer, int index) {
        return get(buffer.asDoubleBuffer(), index);
    }

    public double getReal() {
        return parts.get(0);
    }

    public double getImag() {
        return parts.get(1);
    }

    public void putReal(double real) {
        parts.put(0, real);
    }

    public void putImag(double imag) {
        parts.put(1, imag);
    }

    /** Returns a buffer that starts at this number. */
    public DoubleBuffer getBuffer() {
        return parts;
    }
}
