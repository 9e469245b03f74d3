package io.tandem.cannon;

/** The kind of number that a tensor holds. Both are made of doubles. */
public enum Field {
    REAL,
    /** Two doubles, the real part first. */
    COMPLEX;

    /** Returns how many doubles one number takes. */
    public int width() {
        return this == REAL ? 1 : 2;
    }

    /** Returns the field of a product of numbers from this field and the other. */
    public Field times(Field other) {
        return this == REAL ? other : COMPLEX;
    }
}
