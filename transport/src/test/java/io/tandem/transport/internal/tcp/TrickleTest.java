package io.tandem.transport.internal.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrickleTest {
    private static final long MS = 1_000_000;
    private static final int MIB = 1 << 20;

    private final Trickle trickle = new Trickle();

    @Test
    void aSlowLinkIsLeftAloneUntilTheAwaitedBytesAreDue() {
        assertThat(trickle.napNs(0, MIB)).isZero();
        trickle.arrived(MIB);

        assertThat(trickle.napNs(10 * MS, MIB / 2)).isEqualTo(5 * MS);
        assertThat(trickle.napNs(10 * MS, 4 * MIB)).isEqualTo(8 * MS);
        assertThat(trickle.napNs(10 * MS, MIB / 8)).isZero();
    }

    @Test
    void aFastLinkIsNeverIgnored() {
        trickle.napNs(0, MIB);
        trickle.arrived(10 * MIB);

        assertThat(trickle.napNs(10 * MS, MIB)).isZero();
    }

    @Test
    void timeInWhichTheLinkMayHaveStoodIdleDoesNotMakeItSlow() {
        trickle.napNs(0, MIB);
        trickle.arrived(MIB);
        assertThat(trickle.napNs(1000 * MS, MIB)).isZero();

        trickle.ended();
        trickle.arrived(MIB);
        assertThat(trickle.napNs(1010 * MS, MIB)).isZero();
    }
}
