package io.tandem.internal.reduce;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.internal.data.ElementTypes;
import org.jspecify.annotations.Nullable;

/** The predefined reductions. Their order is their code on the wire. */
public enum BuiltIn implements Reduction {
    SUM,
    PRODUCT,
    MIN,
    MAX,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_XOR,
    BITWISE_AND,
    BITWISE_OR,
    BITWISE_XOR,
    MIN_LOCATION,
    MAX_LOCATION,
    REPLACE,
    KEEP;

    @Override
    public boolean isCommutative() {
        return this != REPLACE && this != KEEP;
    }

    @Override
    public void apply(Span left, Span rightAndResult) {
        Reductions.apply(this, left, rightAndResult);
    }

    boolean isLogical() {
        return this == LOGICAL_AND || this == LOGICAL_OR || this == LOGICAL_XOR;
    }

    boolean isBitwise() {
        return this == BITWISE_AND || this == BITWISE_OR || this == BITWISE_XOR;
    }

    /** Returns whether this reduction can combine {@code type}, which is null for mixed data. */
    boolean isDefinedFor(@Nullable ElementType type) {
        if (type == null) {
            return this == REPLACE || this == KEEP;
        }
        return switch (this) {
            case SUM, PRODUCT -> isReal(type) || ElementTypes.isComplex(type);
            case MIN, MAX -> isReal(type);
            case LOGICAL_AND, LOGICAL_OR, LOGICAL_XOR -> isInteger(type) || type == ElementType.BOOLEAN;
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> isInteger(type);
            case MIN_LOCATION, MAX_LOCATION -> ElementTypes.isPair(type);
            case REPLACE, KEEP -> true;
        };
    }

    private static boolean isReal(ElementType type) {
        return isInteger(type) || type == ElementType.FLOAT || type == ElementType.DOUBLE;
    }

    private static boolean isInteger(ElementType type) {
        return switch (type) {
            case BYTE, UNSIGNED_BYTE, CHAR, SHORT, INT, LONG -> true;
            default -> false;
        };
    }
}
