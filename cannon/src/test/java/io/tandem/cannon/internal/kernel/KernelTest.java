package io.tandem.cannon.internal.kernel;

import static io.tandem.cannon.Field.REAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A tile that is wider than this machine's vectors runs here too, in the Vector API's Java code. */
class KernelTest {
    private static final double NONE_IS_SMALL = 0;

    static Stream<Named<Tile<?>>> tiles() {
        return Stream.<Tile<?>>of(
                        new FloatTile512(),
                        new FloatTile256(),
                        new FloatTile128(),
                        new Tile512(),
                        new Tile256(),
                        new Tile128(),
                        new ScalarTile())
                .map(tile -> Named.of(tile.getClass().getSimpleName(), tile));
    }

    @ParameterizedTest
    @MethodSource("tiles")
    void everyMixOfFieldsIsExactAcrossEveryBlockingBoundary(Tile<?> tile) {
        int[][] shapes = {
            {1, 1, 1},
            {0, 3, 2},
            {3, 0, 2},
            {3, 2, 0},
            {tile.rows, 5, tile.columns},
            {2 * tile.rows + 1, 7, 2 * tile.columns - 1},
            {3, tile.blockDepth + 1, 3},
            {3, 3, tile.blockColumns + 1},
            {2101, 2, 2}
        };
        try (Kernel kernel = new Kernel(1, new Tiles(tile, tile), NONE_IS_SMALL)) {
            for (int[] shape : shapes) {
                for (int mix = 0; mix < 8; mix++) {
                    Field left = mix % 2 == 0 ? REAL : Field.COMPLEX;
                    Field right = mix % 4 < 2 ? REAL : Field.COMPLEX;
                    assertThat(Blocks.multipliesExactly(
                                    kernel,
                                    tile.numbers.precision,
                                    shape[0],
                                    shape[1],
                                    shape[2],
                                    left,
                                    right,
                                    mix >= 4))
                            .as(
                                    "%s %d x %d times %s, %d columns, mix %d",
                                    left, shape[0], shape[1], right, shape[2], mix)
                            .isTrue();
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("tiles")
    void aNanOrInfinityReachesItsOwnRowOrColumnAndNoLaterProduct(Tile<?> tile) {
        SplittableRandom random = new SplittableRandom(1);
        Block a = Blocks.random(REAL, 9, 6, random);
        Block b = Blocks.random(REAL, 6, 27, random);
        Block c = Blocks.random(REAL, 9, 27, random);
        a.set(8, 5, 0, Double.NaN);
        a.set(0, 2, 0, 0);
        a.set(1, 2, 0, -3);
        b.set(2, 26, 0, Double.POSITIVE_INFINITY);
        try (Kernel kernel = new Kernel(1, new Tiles(tile, tile), NONE_IS_SMALL)) {
            kernel.multiply(new Product(a, b, c, false));
            for (int i = 0; i < 9; i++) {
                for (int j = 0; j < 27; j++) {
                    assertThat(Double.isFinite(c.get(i, j, 0))).isEqualTo(i != 8 && j != 26);
                }
            }
            assertThat(c.get(0, 26, 0)).isNaN();
            assertThat(c.get(1, 26, 0)).isEqualTo(Double.NEGATIVE_INFINITY);
            assertThat(Blocks.multipliesExactly(kernel, 8, 5, 26, REAL, REAL, false))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 7})
    void threadsShareAnyShapeAndCountEachOperationOnce(int threads) {
        try (Kernel kernel = new Kernel(threads, Tiles.scalar(), NONE_IS_SMALL)) {
            assertThat(Blocks.multipliesExactly(kernel, 41, 13, 37, Field.COMPLEX, Field.COMPLEX, false))
                    .isTrue();
            assertThat(kernel.flopsDone()).isEqualTo(8L * 41 * 13 * 37);
            assertThat(Blocks.multipliesExactly(kernel, Precision.SINGLE, 5, 13, 7, Field.COMPLEX, Field.COMPLEX, true))
                    .isTrue();
            assertThat(Blocks.multipliesExactly(kernel, 1, 13, 3, Field.COMPLEX, REAL, true))
                    .isTrue();
        }
    }

    @Test
    void onlyALargeProductGoesToTheWorkersOrToATileThatIsNotCompiled() {
        NotingTile tile = new NotingTile();
        try (Kernel kernel = new Kernel(2, new Tiles(tile, tile), 10_000)) {
            kernel.prepareFor(Precision.DOUBLE, 9_999);
            assertThat(Blocks.multipliesExactly(kernel, 9, 9, 9, REAL, REAL, false))
                    .isTrue();
            assertThat(tile.callers).isEmpty();

            kernel.prepareFor(Precision.DOUBLE, 10_000);
            tile.callers.clear();
            assertThat(Blocks.multipliesExactly(kernel, 9, 9, 9, REAL, REAL, false))
                    .isTrue();
            assertThat(tile.callers).containsExactly(Thread.currentThread());

            tile.callers.clear();
            assertThat(Blocks.multipliesExactly(kernel, 20, 20, 20, REAL, REAL, false))
                    .isTrue();
            assertThat(tile.callers).isNotEmpty().doesNotContain(Thread.currentThread());
        }
    }

    private static final class NotingTile extends Tile<double[]> {
        private static final ScalarTile SCALAR = new ScalarTile();

        final Set<Thread> callers = ConcurrentHashMap.newKeySet();

        NotingTile() {
            super(SCALAR.numbers, "noting", SCALAR.rows, SCALAR.columns, SCALAR.blockDepth, SCALAR.blockColumns);
        }

        @Override
        void multiply(int depth, double[] a, double[] b, double[] c, int cStart) {
            callers.add(Thread.currentThread());
            SCALAR.multiply(depth, a, b, c, cStart);
        }
    }

    @Test
    void aFailureBesideTheProductLeavesTheKernelUsable() {
        SplittableRandom random = new SplittableRandom(1);
        Block a = Blocks.random(REAL, 50, 50, random);
        Product product = new Product(a, a, Blocks.random(REAL, 50, 50, random), false);
        try (Kernel kernel = new Kernel(2, Tiles.scalar(), NONE_IS_SMALL)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> kernel.multiplyDuring(product, () -> {
                        throw new IllegalStateException("a shift failed");
                    }))
                    .withMessage("a shift failed");
            assertThat(Blocks.multipliesExactly(kernel, 9, 9, 9, REAL, REAL, false))
                    .isTrue();
        }
    }
}
