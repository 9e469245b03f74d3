package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final Layout DOUBLE = Layout.of(ElementType.DOUBLE);
    private static final Layout INT = Layout.of(ElementType.INT);
    private static final Layout DOUBLE_THEN_INT = Layout.struct(new long[] {1, 1}, new long[] {0, 8}, DOUBLE, INT);

    @Test
    void aResizedColumnTransposes() {
        double[] transposed = new double[6];
        Layout column = DOUBLE.strided(2, 1, 3).resized(0, DOUBLE.extent());

        Span.of(new double[] {1, 2, 3, 4, 5, 6}).as(column, 3).copyTo(Span.of(transposed));

        assertThat(transposed).containsExactly(1, 4, 2, 5, 3, 6);
    }

    @Test
    void aStructIsPaddedInMemoryButNotWhenPacked() {
        assertThat(DOUBLE_THEN_INT.extent()).isEqualTo(16);
        assertThat(DOUBLE_THEN_INT.byteSize()).isEqualTo(12);
        assertThat(DOUBLE_THEN_INT.elementType()).isEmpty();
    }

    @Test
    void packedAsAcceptsThePartsOfTheTypeInOrder() {
        assertThat(DOUBLE_THEN_INT.repeat(3).packedAs(ElementType.DOUBLE_INT).elementType())
                .contains(ElementType.DOUBLE_INT);
        assertThat(DOUBLE_THEN_INT.packedAs(ElementType.DOUBLE_INT).extent()).isEqualTo(16);
        assertThat(INT.strided(2, 1, 5).packedAs(ElementType.INT_INT).elementType())
                .contains(ElementType.INT_INT);
        assertThat(DOUBLE.repeat(4).packedAs(ElementType.DOUBLE_COMPLEX).basicElements(32))
                .hasValue(2);
    }

    @Test
    void packedAsRefusesOtherParts() {
        Layout intThenDouble = Layout.struct(new long[] {1, 1}, new long[] {0, 8}, INT, DOUBLE);
        for (Layout wrong : new Layout[] {intThenDouble, DOUBLE.repeat(3), INT.repeat(3), DOUBLE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> wrong.packedAs(ElementType.DOUBLE_INT))
                    .withMessageContaining("DOUBLE_INT");
        }
    }

    @Test
    void aPairIsTwoBasicElements() {
        assertThat(Layout.of(ElementType.SHORT_INT).basicElements(8)).hasValue(3);
        assertThat(Layout.of(ElementType.SHORT_INT).basicElements(4)).isEmpty();
        assertThat(Layout.of(ElementType.INT_INT).basicElements(12)).hasValue(3);
    }

    @Test
    void aRegularLayoutCostsNothingPerBlock() {
        Layout vast = DOUBLE.strided(1L << 20, 1, 2).strided(1L << 30, 1, 3);

        assertThat(vast.byteSize()).isEqualTo(1L << 53);
    }

    @Test
    void anIndexedLayoutMayHaveVeryManyBlocks() {
        int blocks = 100_000;
        long[] ones = LongStream.generate(() -> 1).limit(blocks).toArray();
        long[] backwards = LongStream.range(0, blocks).map(i -> blocks - 1 - i).toArray();
        long[] reversed = new long[blocks];

        Span.of(LongStream.range(0, blocks).toArray())
                .as(Layout.of(ElementType.LONG).indexed(ones, backwards), 1)
                .copyTo(Span.of(reversed));

        assertThat(reversed).isEqualTo(backwards);
    }

    @Test
    void negativeCountsAndUnevenListsAreNamed() {
        assertThatIllegalArgumentException().isThrownBy(() -> INT.repeat(-3)).withMessage("count -3 is negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INT.strided(1, -2, 1))
                .withMessage("block length -2 is negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INT.indexed(new long[] {1, -1}, new long[2]))
                .withMessage("length -1 of block 1 is negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INT.indexed(new long[2], new long[3]))
                .withMessage("there are 2 block lengths but 3 displacements");
    }

    @Test
    void sizesThatOverflowAreRefused() {
        long huge = Long.MAX_VALUE / 2;
        Runnable[] overflowing = {
            () -> INT.repeat(huge),
            () -> INT.strided(2, 1, huge),
            () -> INT.stridedBytes(4, 1, huge),
            () -> INT.indexed(new long[] {1}, new long[] {huge}),
            () -> INT.indexedBytes(new long[] {1, 1}, new long[] {Long.MIN_VALUE, huge}),
            () -> INT.resized(huge, Long.MAX_VALUE)
        };
        for (Runnable layout : overflowing) {
            assertThatIllegalArgumentException().isThrownBy(layout::run).withMessageEndingWith("overflows a long");
        }
    }
}
