package io.tandem;

/**
 * The kinds of value that a {@link Span} holds and a {@link Reduction} combines, in native byte order. A pair is a value
 * and then its location, with no padding, for {@link Reduction#MIN_LOCATION} and {@link Reduction#MAX_LOCATION}.
 */
public enum ElementType {
    BYTE(1),
    /** A byte that compares as 0 to 255, like C's {@code uint8_t}. */
    UNSIGNED_BYTE(1),
    /** One byte, zero for false. */
    BOOLEAN(1),
    CHAR(2),
    SHORT(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    /** Two floats, the real part first. */
    FLOAT_COMPLEX(8),
    /** Two doubles, the real part first. */
    DOUBLE_COMPLEX(16),
    SHORT_INT(6),
    INT_INT(8),
    LONG_INT(12),
    FLOAT_INT(8),
    DOUBLE_INT(12),
    /** The pair that a {@code long[]} can hold. */
    LONG_LONG(16),
    /** The pair that a {@code double[]} can hold. */
    DOUBLE_DOUBLE(16);

    private final int byteSize;

    ElementType(int byteSize) {
        this.byteSize = byteSize;
    }

    /** Returns the size of one value. */
    public int byteSize() {
        return byteSize;
    }
}
