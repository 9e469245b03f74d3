package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class GroupTest {
    private final Group group = Group.of(5, 1, 8, 3);

    @Test
    void ranksTranslateBothWays() {
        assertThat(group.worldRank(2)).isEqualTo(8);
        assertThat(group.rankOf(8)).isEqualTo(2);
        assertThat(group.rankOf(2)).isEqualTo(-1);
        assertThat(group.rankOf(-1)).isEqualTo(-1);
    }

    @Test
    void setOperationsKeepTheOrderOfTheFirstGroup() {
        Group other = Group.of(9, 3, 0, 5);

        assertThat(group.union(other)).isEqualTo(Group.of(5, 1, 8, 3, 9, 0));
        assertThat(group.intersection(other)).isEqualTo(Group.of(5, 3));
        assertThat(group.difference(other)).isEqualTo(Group.of(1, 8));
        assertThat(group.difference(group).size()).isZero();
    }

    @Test
    void includeAndExcludeTakeRanksOfTheGroup() {
        assertThat(group.include(3, 0)).isEqualTo(Group.of(3, 5));
        assertThat(group.exclude(3, 0)).isEqualTo(Group.of(1, 8));
    }

    @Test
    void orderMattersToEquality() {
        assertThat(Group.of(1, 2)).isNotEqualTo(Group.of(2, 1)).hasSameHashCodeAs(Group.of(1, 2));
    }

    @Test
    void badRanksAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Group.of(1, 1))
                .withMessage("world rank 1 is named twice");
        assertThatIllegalArgumentException().isThrownBy(() -> Group.of(-2)).withMessage("world rank -2 is negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.exclude(4))
                .withMessage("rank 4 is not in a group of 4");
    }
}
