package io.tandem.cannon;

/** The kind of number that a tensor holds. Its {@link Precision} says what the parts are made of. */
public enum Field {
    REAL,
    /** Two parts, the real one first. */
    COMPLEX;

    /** Returns how many parts one number has. */
    public int width() {
        return this == REAL ? 1 : 2;
    }

    /** Returns the field of a product of numbers from this field and the other. */
    public Field times(Field other) {
        return this == REAL ? other : COMPLEX;
    }
}
