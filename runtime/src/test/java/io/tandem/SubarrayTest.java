package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubarrayTest {
    private static final Layout INTS = Layout.of(ElementType.INT);

    @Test
    void aBoxHasTheValuesWhoseEveryCoordinateLiesInIt() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            long[] sizes = random.longs(random.nextInt(5), 1, 6).toArray();
            Range[] box = Arrays.stream(sizes)
                    .mapToObj(size -> {
                        long start = random.nextLong(size);
                        return new Range(start, random.nextLong(start, size + 1));
                    })
                    .toArray(Range[]::new);
            int volume = (int) Arrays.stream(sizes).reduce(1, Math::multiplyExact);
            int[] twoArrays = IntStream.range(0, 2 * volume).toArray();
            int[] expected = Arrays.stream(twoArrays)
                    .filter(index -> isInside(index % volume, sizes, box))
                    .toArray();
            Layout layout = INTS.subarray(sizes, box);
            int[] packed = new int[expected.length];

            Span.of(twoArrays).as(layout, 2).copyTo(Span.of(packed));

            assertThat(packed).isEqualTo(expected);
            int[] some = new int[random.nextInt(expected.length + 1)];
            Span.of(twoArrays).as(layout.firstBytes(4L * some.length), 1).copyTo(Span.of(some));
            assertThat(some).isEqualTo(Arrays.copyOf(expected, some.length));
            assertThat(layout.lowerBound()).isZero();
            assertThat(layout.extent()).isEqualTo(4L * volume);
        }
    }

    @Test
    void aBoxThatDoesNotFitIsNamed() {
        long[] sizes = {4, 5};
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> INTS.subarray(sizes, new long[] {2, 3}, new long[] {0, 3}))
                .withMessage("3 indices from 3 on do not fit dimension 1 of an array of [4, 5]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INTS.subarray(sizes, new Range(0, 1)))
                .withMessageContaining("2 sizes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> INTS.subarray(new long[] {1L << 40, 1L << 40}, new Range(0, 1), new Range(0, 1)))
                .withMessageContaining("overflows");
    }

    @Test
    void theBlocksOfAGridTileTheArray() {
        Tandem.runLocal(6, session -> {
            try (Grid grid = Grid.create(session.world(), new int[] {2, 3}, new boolean[2])
                    .orElseThrow()) {
                int[] covered = new int[5 * 7];
                Span tile = Span.of(covered).as(INTS.subarray(new long[] {5, 7}, grid.block(5, 7)), 1);
                int[] ones = new int[(int) tile.byteSize() / Integer.BYTES];
                Arrays.fill(ones, 1);
                Span.of(ones).copyTo(tile);
                grid.communicator().allreduce(Span.of(covered), Reduction.SUM);
                assertThat(covered).containsOnly(1);
            }
        });
    }

    private static boolean isInside(long index, long[] sizes, Range[] box) {
        long rest = index;
        boolean inside = true;
        for (int dimension = sizes.length - 1; dimension >= 0; dimension--) {
            inside &= box[dimension].contains(rest % sizes[dimension]);
            rest /= sizes[dimension];
        }
        return inside;
    }
}
