package io.tandem.cannon;

/** What a tensor's numbers are made of. */
public enum Precision {
    /** Floats, as in NumPy's float32 and complex64. */
    SINGLE,
    /** Doubles, as in NumPy's float64 and complex128. */
    DOUBLE;

    /** Returns the size of a real number, or of one part of a complex one. */
    public int bytes() {
        return this == SINGLE ? Float.BYTES : Double.BYTES;
    }

    /** Returns the precision of a product of numbers of this precision and the other: the higher of the two. */
    public Precision times(Precision other) {
        return this == SINGLE ? other : DOUBLE;
    }
}
