package io.tandem.internal.reduce;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.Span;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A reduction that runs the user's code.
 *
 * @param valueType the one type whose single values it combines, or null if it takes whole elements of any layout
 */
public record UserReduction(
        Combiner combiner, boolean isCommutative, @Nullable ElementType valueType) implements Reduction {
    public UserReduction {
        Objects.requireNonNull(combiner, "the reduction's function is null");
    }

    public static Reduction ofDoubles(DoubleBinaryOperator operator, boolean commutative) {
        Objects.requireNonNull(operator, "the reduction's operator is null");
        Combiner combiner = (left, right, _, count) -> {
            for (long i = 0; i < count; i++) {
                double result =
                        operator.applyAsDouble(left.getAtIndex(JAVA_DOUBLE, i), right.getAtIndex(JAVA_DOUBLE, i));
                right.setAtIndex(JAVA_DOUBLE, i, result);
            }
        };
        return new UserReduction(combiner, commutative, ElementType.DOUBLE);
    }

    public static Reduction ofLongs(LongBinaryOperator operator, boolean commutative) {
        Objects.requireNonNull(operator, "the reduction's operator is null");
        Combiner combiner = (left, right, _, count) -> {
            for (long i = 0; i < count; i++) {
                long result = operator.applyAsLong(left.getAtIndex(JAVA_LONG, i), right.getAtIndex(JAVA_LONG, i));
                right.setAtIndex(JAVA_LONG, i, result);
            }
        };
        return new UserReduction(combiner, commutative, ElementType.LONG);
    }

    public static Reduction ofInts(IntBinaryOperator operator, boolean commutative) {
        Objects.requireNonNull(operator, "the reduction's operator is null");
        Combiner combiner = (left, right, _, count) -> {
            for (long i = 0; i < count; i++) {
                int result = operator.applyAsInt(left.getAtIndex(JAVA_INT, i), right.getAtIndex(JAVA_INT, i));
                right.setAtIndex(JAVA_INT, i, result);
            }
        };
        return new UserReduction(combiner, commutative, ElementType.INT);
    }

    @Override
    public void apply(Span left, Span rightAndResult) {
        Reductions.apply(this, left, rightAndResult);
    }

    /** Returns the size of what the combiner counts. */
    long unitBytes(Layout layout) {
        return valueType == null ? layout.byteSize() : valueType.byteSize();
    }

    @Override
    public String toString() {
        return valueType == null ? "a user's reduction" : "a user's reduction of " + valueType;
    }
}
