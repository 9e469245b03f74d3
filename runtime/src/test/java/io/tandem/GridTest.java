package io.tandem;

import static io.tandem.Communicator.NULL_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

/** A grid's geometry, which involves no other rank. */
class GridTest {
    private static final int[] SHAPE = {2, 3};
    private static final boolean[] ROWS_WRAP = {false, true};

    private final Grid grid = Grid.over(rank(3, 6), SHAPE, ROWS_WRAP);

    @Test
    void theLastCoordinateChangesFastest() {
        assertThat(grid.coordinates()).containsExactly(1, 0);
        for (int rank = 0; rank < 6; rank++) {
            assertThat(grid.coordinates(rank)).containsExactly(rank / 3, rank % 3);
            assertThat(grid.rankAt(rank / 3, rank % 3)).isEqualTo(rank);
        }
    }

    @Test
    void onlyAPeriodicDimensionWraps() {
        assertThat(grid.shift(1, 1)).isEqualTo(new Grid.Shift(5, 4));
        assertThat(grid.shift(1, Integer.MIN_VALUE)).isEqualTo(new Grid.Shift(5, 4));
        assertThat(grid.shift(0, 1)).isEqualTo(new Grid.Shift(0, NULL_RANK));
        assertThat(grid.shift(0, 0)).isEqualTo(new Grid.Shift(3, 3));
        assertThat(grid.rankAt(1, -1)).isEqualTo(5);
        assertThatIllegalArgumentException().isThrownBy(() -> grid.rankAt(2, 0)).withMessageContaining("not periodic");
    }

    @Test
    void aGridOfNoDimensionsHasOneRank() {
        Grid point = Grid.over(rank(0, 1), new int[0], new boolean[0]);

        assertThat(point.coordinates()).isEmpty();
        assertThat(point.rankAt()).isZero();
    }

    @Test
    void shapesAndArgumentsThatDoNotFitAreNamed() {
        assertRefused(() -> Grid.over(rank(0, 7), SHAPE, ROWS_WRAP), "no place for some of the communicator's 7 ranks");
        assertRefused(() -> Grid.create(rank(0, 5), SHAPE, ROWS_WRAP), "more than the communicator's 5 ranks");
        assertRefused(() -> Grid.create(rank(0, 6), new int[] {2, 0}, ROWS_WRAP), "must be positive");
        assertRefused(() -> Grid.create(rank(0, 6), SHAPE, new boolean[1]), "needs 2 periodic flags, not 1");
        assertRefused(() -> grid.coordinates(6), "rank 6 is not in Grid[2, 3]");
        assertRefused(() -> grid.shift(2, 1), "has no dimension 2");
        assertRefused(() -> grid.subGrid(true), "needs 2 flags, not 1");
    }

    private static void assertRefused(Runnable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
    }

    private static Communicator rank(int rank, int size) {
        return (Communicator) Proxy.newProxyInstance(
                Communicator.class.getClassLoader(),
                new Class<?>[] {Communicator.class},
                (_, method, _) -> switch (method.getName()) {
                    case "rank" -> rank;
                    case "size" -> size;
                    default -> throw new AssertionError("the grid called " + method.getName());
                });
    }
}
