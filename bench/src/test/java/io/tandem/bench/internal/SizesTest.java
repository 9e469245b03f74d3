package io.tandem.bench.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SizesTest {
    @Test
    void sweepTakesBothEndsAndThePowersOfTwoBetween() {
        assertThat(new Sizes(3L, 100L).sweep(1, 8)).containsExactly(3L, 4L, 8L, 16L, 32L, 64L, 100L);
        assertThat(new Sizes(null, null).sweep(1, 8)).containsExactly(1L, 2L, 4L, 8L);
        assertThat(new Sizes(100L, null).sweep(1, 8)).containsExactly(100L);
    }

    @Test
    void sweepRoundsUpToWholeUnitsWithoutRepeats() {
        assertThat(new Sizes(null, 20L).sweep(8, 8)).containsExactly(8L, 16L, 24L);
    }

    @Test
    void singleSizeKeepsWithinTheBounds() {
        assertThat(new Sizes(null, null).nearest(500)).isEqualTo(500);
        assertThat(new Sizes(null, 64L).nearest(500)).isEqualTo(64);
        assertThat(new Sizes(900L, null).nearest(500)).isEqualTo(900);
    }
}
