package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class BalancedDimensionsTest {
    @Test
    void threeSidesAreTheFirstThatASearchInAscendingOrderFinds() {
        for (int ranks = 1; ranks <= 700; ranks++) {
            assertThat(Grid.balancedDimensions(ranks, 3)).isEqualTo(search(ranks));
        }
    }

    @Test
    void fixedSidesStayWhereTheyAre() {
        assertThat(Grid.balancedDimensions(6, new int[] {0, 3, 0})).containsExactly(2, 3, 1);
        assertThat(Grid.balancedDimensions(6, new int[] {2, 3})).containsExactly(2, 3);
        assertThat(Grid.balancedDimensions(1, 0)).isEmpty();
    }

    @Test
    void theLargestRankCountsAreFactoredToo() {
        assertThat(Grid.balancedDimensions(Integer.MAX_VALUE, 2)).containsExactly(Integer.MAX_VALUE, 1);
        assertThat(Grid.balancedDimensions(2_095_133_040, 12)).containsExactly(19, 17, 13, 11, 7, 5, 4, 4, 3, 3, 3, 3);
    }

    @Test
    void impossibleGridsAreRefused() {
        for (int[] fixed : new int[][] {{0, 4, 0}, {2, 1}, {-1, 0}, {}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Grid.balancedDimensions(6, fixed))
                    .withMessageStartingWith("no grid of 6 ranks");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.balancedDimensions(0, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> Grid.balancedDimensions(4, -1));
    }

    private static int[] search(int ranks) {
        for (int first = 1; ; first++) {
            for (int second = 1; second <= first && ranks % first == 0; second++) {
                if (ranks % (first * second) == 0 && ranks / (first * second) <= second) {
                    return new int[] {first, second, ranks / (first * second)};
                }
            }
        }
    }
}
