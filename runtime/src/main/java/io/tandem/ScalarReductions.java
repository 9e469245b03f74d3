package io.tandem;

import org.jspecify.annotations.Nullable;

/**
 * The blocking collectives, and with them reductions of one value. Each of those meets the collective of the same name on
 * a span of one value, so all ranks must pass the same primitive type.
 *
 * {@snippet :
 * double top = world.allreduce(mine, Reduction.MAX);
 * long myOffset = world.exscan(myLength, Reduction.SUM);
 * }
 */
public interface ScalarReductions extends Collectives<@Nullable Void> {
    /** Returns the combination of all ranks' values. */
    default int allreduce(int value, Reduction reduction) {
        int[] result = {value};
        allreduce(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #allreduce(int, Reduction)}. */
    default long allreduce(long value, Reduction reduction) {
        long[] result = {value};
        allreduce(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #allreduce(int, Reduction)}. */
    default double allreduce(double value, Reduction reduction) {
        double[] result = {value};
        allreduce(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** Returns whether all ranks say true, with {@link Reduction#LOGICAL_AND}, or any does, with {@code LOGICAL_OR}. */
    default boolean allreduce(boolean value, Reduction reduction) {
        boolean[] result = {value};
        allreduce(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** Returns the combination of all ranks' values at the root, and {@code value} elsewhere. */
    default int reduce(int value, Reduction reduction, int root) {
        int[] result = {value};
        reduce(Span.of(new int[] {value}), Span.of(result), reduction, root);
        return result[0];
    }

    /** As {@link #reduce(int, Reduction, int)}. */
    default long reduce(long value, Reduction reduction, int root) {
        long[] result = {value};
        reduce(Span.of(new long[] {value}), Span.of(result), reduction, root);
        return result[0];
    }

    /** As {@link #reduce(int, Reduction, int)}. */
    default double reduce(double value, Reduction reduction, int root) {
        double[] result = {value};
        reduce(Span.of(new double[] {value}), Span.of(result), reduction, root);
        return result[0];
    }

    /** Returns the combination of the values of the ranks up to this one, which is included. */
    default int scan(int value, Reduction reduction) {
        int[] result = {value};
        scan(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #scan(int, Reduction)}. */
    default long scan(long value, Reduction reduction) {
        long[] result = {value};
        scan(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #scan(int, Reduction)}. */
    default double scan(double value, Reduction reduction) {
        double[] result = {value};
        scan(Span.IN_PLACE, Span.of(result), reduction);
        return result[0];
    }

    /** Returns the combination of the values of the ranks before this one. Rank 0 gets zero, whatever the reduction. */
    default int exscan(int value, Reduction reduction) {
        int[] result = {0};
        exscan(Span.of(new int[] {value}), Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #exscan(int, Reduction)}. */
    default long exscan(long value, Reduction reduction) {
        long[] result = {0};
        exscan(Span.of(new long[] {value}), Span.of(result), reduction);
        return result[0];
    }

    /** As {@link #exscan(int, Reduction)}. */
    default double exscan(double value, Reduction reduction) {
        double[] result = {0};
        exscan(Span.of(new double[] {value}), Span.of(result), reduction);
        return result[0];
    }
}
