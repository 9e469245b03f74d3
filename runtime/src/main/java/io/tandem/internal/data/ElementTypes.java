package io.tandem.internal.data;

import io.tandem.ElementType;

/** The two parts of a pair or a complex number. Any other type is both parts of itself. */
public final class ElementTypes {
    private ElementTypes() {}

    /** Returns the type of a pair's value, or of a real part. */
    public static ElementType first(ElementType type) {
        return switch (type) {
            case SHORT_INT -> ElementType.SHORT;
            case INT_INT -> ElementType.INT;
            case LONG_INT, LONG_LONG -> ElementType.LONG;
            case FLOAT_INT, FLOAT_COMPLEX -> ElementType.FLOAT;
            case DOUBLE_INT, DOUBLE_DOUBLE, DOUBLE_COMPLEX -> ElementType.DOUBLE;
            default -> type;
        };
    }

    /** Returns the type of a pair's location, or of an imaginary part. */
    public static ElementType second(ElementType type) {
        return switch (type) {
            case SHORT_INT, LONG_INT, FLOAT_INT, DOUBLE_INT -> ElementType.INT;
            default -> first(type);
        };
    }

    public static boolean isComplex(ElementType type) {
        return type == ElementType.FLOAT_COMPLEX || type == ElementType.DOUBLE_COMPLEX;
    }

    public static boolean isPair(ElementType type) {
        return first(type) != type && !isComplex(type);
    }
}
