package io.tandem.cannon.internal.kernel;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.tandem.cannon.Precision;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * The few things that the loops around a tile do to its arrays, so that those loops are written once for both precisions.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
abstract class Numbers<A> {
    final Precision precision;
    private final Class<A> arrayType;

    private Numbers(Precision precision, Class<A> arrayType) {
        this.precision = precision;
        this.arrayType = arrayType;
    }

    static Numbers<double[]> doubles() {
        return new Doubles();
    }

    static Numbers<float[]> floats() {
        return new Floats();
    }

    final A allocate(int length) {
        return arrayType.cast(Array.newInstance(arrayType.componentType(), length));
    }

    abstract double get(A array, int index);

    abstract void set(A array, int index, double value);

    abstract void clear(A array, int at, int count);

    abstract void copy(A from, int start, A into, int at, int count);

    /** Copies from memory of this precision. */
    abstract void load(MemorySegment from, long index, A into, int at, int count);

    /** Copies to memory of this precision. */
    abstract void store(A from, int at, MemorySegment into, long index, int count);

    private static final class Doubles extends Numbers<double[]> {
        Doubles() {
            super(Precision.DOUBLE, double[].class);
        }

        @Override
        double get(double[] array, int index) {
            return array[index];
        }

        @Override
        void set(double[] array, int index, double value) {
            array[index] = value;
        }

        @Override
        void clear(double[] array, int at, int count) {
            Arrays.fill(array, at, at + count, 0);
        }

        @Override
        void copy(double[] from, int start, double[] into, int at, int count) {
            System.arraycopy(from, start, into, at, count);
        }

        @Override
        void load(MemorySegment from, long index, double[] into, int at, int count) {
            MemorySegment.copy(from, JAVA_DOUBLE, index * Double.BYTES, into, at, count);
        }

        @Override
        void store(double[] from, int at, MemorySegment into, long index, int count) {
            MemorySegment.copy(from, at, into, JAVA_DOUBLE, index * Double.BYTES, count);
        }
    }

    private static final class Floats extends Numbers<float[]> {
        Floats() {
            super(Precision.SINGLE, float[].class);
        }

        @Override
        double get(float[] array, int index) {
            return array[index];
        }

        @Override
        void set(float[] array, int index, double value) {
            array[index] = (float) value;
        }

        @Override
        void clear(float[] array, int at, int count) {
            Arrays.fill(array, at, at + count, 0);
        }

        @Override
        void copy(float[] from, int start, float[] into, int at, int count) {
            System.arraycopy(from, start, into, at, count);
        }

        @Override
        void load(MemorySegment from, long index, float[] into, int at, int count) {
            MemorySegment.copy(from, JAVA_FLOAT, index * Float.BYTES, into, at, count);
        }

        @Override
        void store(float[] from, int at, MemorySegment into, long index, int count) {
            MemorySegment.copy(from, at, into, JAVA_FLOAT, index * Float.BYTES, count);
        }
    }
}
