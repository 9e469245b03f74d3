package io.tandem;

import io.tandem.internal.reduce.BuiltIn;
import io.tandem.internal.reduce.UserReduction;
import java.lang.foreign.MemorySegment;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * An associative way to combine two vectors, element by element. Only this interface's constants and methods make one.
 *
 * <p>Arithmetic is Java's: the integers are the bytes, char, short, int and long, and they wrap around.
 * NaN wins a minimum or a maximum. A reduction of a type that it is not defined for fails in the call.
 *
 * <p>A predefined reduction takes any layout whose values have one type. The logical ones give 0 or 1.
 */
public interface Reduction {
    /** For integers, floating-point and complex numbers. */
    Reduction SUM = BuiltIn.SUM;

    /** For integers, floating-point and complex numbers. */
    Reduction PRODUCT = BuiltIn.PRODUCT;

    /** For integers and floating-point numbers. */
    Reduction MIN = BuiltIn.MIN;

    /** For integers and floating-point numbers. */
    Reduction MAX = BuiltIn.MAX;

    /** For booleans, and integers with zero as false. */
    Reduction LOGICAL_AND = BuiltIn.LOGICAL_AND;

    /** For booleans, and integers with zero as false. */
    Reduction LOGICAL_OR = BuiltIn.LOGICAL_OR;

    /** For booleans, and integers with zero as false. */
    Reduction LOGICAL_XOR = BuiltIn.LOGICAL_XOR;

    /** For integers. */
    Reduction BITWISE_AND = BuiltIn.BITWISE_AND;

    /** For integers. */
    Reduction BITWISE_OR = BuiltIn.BITWISE_OR;

    /** For integers. */
    Reduction BITWISE_XOR = BuiltIn.BITWISE_XOR;

    /** For pairs: the least value, and the lowest location that has it. */
    Reduction MIN_LOCATION = BuiltIn.MIN_LOCATION;

    /** For pairs: the greatest value, and the lowest location that has it. */
    Reduction MAX_LOCATION = BuiltIn.MAX_LOCATION;

    /** The right operand, so that an accumulate writes atomically. For any type. */
    Reduction REPLACE = BuiltIn.REPLACE;

    /** The left operand, so that a get-accumulate reads atomically. For any type. */
    Reduction KEEP = BuiltIn.KEEP;

    /** A user's reduction. It runs on the thread that moves the data, so it must neither block nor communicate. */
    @FunctionalInterface
    interface Combiner {
        /**
         * Combines {@code count} elements, which may be only a part of the vector. The segments are off the heap, start
         * on a multiple of 8 bytes, and are valid only during the call.
         *
         * @param left the packed elements of the lower ranks, each of {@code layout.byteSize()} bytes
         * @param rightAndResult those of the higher ranks, to be overwritten with the result
         * @param layout the layout of the span in the call
         */
        void combine(MemorySegment left, MemorySegment rightAndResult, Layout layout, long count);
    }

    /**
     * Returns a reduction of elements of any layout.
     *
     * @param commutative whether operands may be swapped, which allows faster algorithms
     */
    static Reduction of(Combiner combiner, boolean commutative) {
        return new UserReduction(combiner, commutative, null);
    }

    /** Returns a reduction of doubles. */
    static Reduction ofDoubles(DoubleBinaryOperator operator, boolean commutative) {
        return UserReduction.ofDoubles(operator, commutative);
    }

    /** Returns a reduction of longs. */
    static Reduction ofLongs(LongBinaryOperator operator, boolean commutative) {
        return UserReduction.ofLongs(operator, commutative);
    }

    /** Returns a reduction of ints. */
    static Reduction ofInts(IntBinaryOperator operator, boolean commutative) {
        return UserReduction.ofInts(operator, commutative);
    }

    /** Returns whether operands may be swapped. */
    boolean isCommutative();

    /**
     * Combines two vectors on this rank alone, as {@code MPI_Reduce_local} does.
     *
     * @throws IllegalArgumentException if they differ in size or type, or this reduction is not defined for them
     */
    void apply(Span left, Span rightAndResult);
}
