package io.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Tandem;
import org.junit.jupiter.api.Test;

class RingTest {
    @Test
    void everyRankGetsThePreviousOnesNumber() {
        String[] lines = new String[3];

        Tandem.runLocal(3, session -> lines[session.rank()] = Ring.pass(session.world()));

        assertThat(lines).containsExactly("rank 0 of 3 got 2", "rank 1 of 3 got 0", "rank 2 of 3 got 1");
    }

    @Test
    void aLoneRankGetsItsOwn() {
        Tandem.runLocal(1, session -> assertThat(Ring.pass(session.world())).isEqualTo("rank 0 of 1 got 0"));
    }
}
