package io.tandem;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReductionTest {
    @Test
    void nanWinsAMinimumAndAMaximum() {
        for (Reduction reduction : new Reduction[] {Reduction.MIN, Reduction.MAX}) {
            double[] result = {1, Double.NaN};
            reduction.apply(Span.of(new double[] {Double.NaN, 1}), Span.of(result));
            assertThat(result).containsExactly(Double.NaN, Double.NaN);
        }
    }

    @Test
    void nanWinsWithItsLowestLocation() {
        double nan = Double.NaN;
        for (Reduction reduction : new Reduction[] {Reduction.MIN_LOCATION, Reduction.MAX_LOCATION}) {
            double[] result = {1, 0, nan, 7, nan, 7};
            reduction.apply(
                    Span.of(new double[] {nan, 5, 1, 0, nan, 5}).as(ElementType.DOUBLE_DOUBLE),
                    Span.of(result).as(ElementType.DOUBLE_DOUBLE));
            assertThat(result).containsExactly(nan, 5, nan, 7, nan, 5);
        }
    }

    @Test
    void booleanArraysReduce() {
        boolean[] result = {false, true, false, true};

        Reduction.LOGICAL_XOR.apply(Span.of(new boolean[] {false, false, true, true}), Span.of(result));

        assertThat(result).containsExactly(false, true, true, false);
    }

    @Test
    void gapsStayUntouched() {
        int[] result = {1, -1, 2, -1, 3};

        Reduction.SUM.apply(Span.of(new int[] {10, 20, 30}), Span.of(result).strided(3, 1, 2));

        assertThat(result).containsExactly(11, -1, 22, -1, 33);
    }

    @Test
    void overlappingOperandsAreReadBeforeTheyAreWritten() {
        int[] values = IntStream.generate(() -> 1).limit(5000).toArray();

        Reduction.SUM.apply(Span.of(values, 0, 4999), Span.of(values, 1, 4999));

        assertThat(IntStream.of(values).skip(1).distinct()).containsExactly(2);
    }

    @Test
    void aUsersOperatorGetsTheLeftOperandFirst() {
        long[] longs = LongStream.range(0, 20_000).toArray();
        int[] ints = {3};
        double[] doubles = {4};

        Reduction.ofLongs((left, right) -> left - right, false).apply(Span.of(new long[longs.length]), Span.of(longs));
        Reduction.ofInts((left, right) -> left - right, false).apply(Span.of(new int[] {10}), Span.of(ints));
        Reduction.ofDoubles((left, right) -> left / right, false).apply(Span.of(new double[] {1}), Span.of(doubles));

        assertThat(longs).isEqualTo(LongStream.range(0, 20_000).map(i -> -i).toArray());
        assertThat(ints).containsExactly(7);
        assertThat(doubles).containsExactly(0.25);
    }

    @Test
    void aCombinerSeesWholePackedElementsHoweverLarge() {
        for (int length : new int[] {3, 21_000}) {
            int elements = 63_000 / length;
            int[] result = new int[elements * (length + 1)];
            int[] expected = result.clone();
            IntStream.range(0, elements).forEach(element -> expected[element * (length + 1)] = 1);
            Reduction markFirst = Reduction.of(
                    (left, right, layout, count) -> {
                        assertThat(left.byteSize()).isEqualTo(right.byteSize()).isEqualTo(count * layout.byteSize());
                        for (long i = 0; i < count; i++) {
                            right.set(JAVA_INT, i * layout.byteSize(), 1);
                        }
                    },
                    true);

            markFirst.apply(Span.of(new int[elements * length]), Span.of(result).strided(elements, length, length + 1));

            assertThat(result).isEqualTo(expected);
        }
    }

    @Test
    void operandsThatDoNotSuitAreRefused() {
        Span ints = Span.of(new int[2]);
        Layout mixed = Layout.struct(new long[] {1, 1}, new long[] {0, 4}, ints.layout(), Layout.of(ElementType.FLOAT));

        assertRefused(Reduction.SUM, ints, Span.of(new int[3]), "differ in size or type");
        assertRefused(Reduction.SUM, ints, Span.of(new float[2]), "differ in size or type");
        assertRefused(Reduction.SUM, ints, Span.of(IntBuffer.allocate(2).asReadOnlyBuffer()), "read-only");
        assertRefused(
                Reduction.SUM, ints.as(mixed, 1), ints.as(mixed, 1), "SUM is not defined for a layout of mixed types");
        assertRefused(
                Reduction.ofLongs(Long::sum, true), ints, ints, "a user's reduction of LONG is not defined for INT");
    }

    private static void assertRefused(Reduction reduction, Span left, Span right, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> reduction.apply(left, right))
                .withMessageContaining(message);
    }
}
