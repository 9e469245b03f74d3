package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** A view of one element of {@link MPI#FLOAT_COMPLEX}: two floats, the real part first. */
public final class FloatComplex {
    private final FloatBuffer parts;

    private FloatComplex(FloatBuffer parts) {
        this.parts = parts;
    }

    /** Returns the buffer's first number. */
    public static FloatComplex get(FloatBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the buffer's number at an index that counts complex numbers. */
    public static FloatComplex get(FloatBuffer buffer, int index) {
        return new FloatComplex(
                index == 0
                        ? buffer
                        : buffer.duplicate()
                                .clear()
                                .position(Math.multiplyExact(2, index))
                                .slice());
    }

    /** Returns the array's first number. */
    public static FloatComplex get(float[] array) {
        return get(array, 0);
    }

    /** Returns the array's number at an index that counts complex numbers. */
    public static FloatComplex get(float[] array, int index) {
        return get(FloatBuffer.wrap(array), index);
    }

    /** Returns the buffer's first number. */
    public static FloatComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns the buffer's number at an index that counts complex numbers. */
    public static FloatComplex get(ByteBuffer buffer, int index) {
        return get(buffer.asFloatBuffer(), index);
    }

    public float getReal() {
        return parts.get(0);
    }

    public float getImag() {
        return parts.get(1);
    }

    public void putReal(float real) {
        parts.put(0, real);
    }

    public void putImag(float imag) {
        parts.put(1, imag);
    }

    /** Returns a buffer that starts at this number. */
    public FloatBuffer getBuffer() {
        return parts;
    }
}
