package io.tandem.simulation;

/**
 * How a simulated network behaves.
 *
 * @param fragmentBytes at least {@code eagerBytes}
 * @param framesInFlight how many frames a link holds before its sender has to wait for its receiver
 * @param longestDelay in polls, of any rank
 * @param troubleOneIn how rarely an offer or flush is refused, or a payload stops half way
 * @param switchOneIn how rarely a rank that could go on gives way to another
 * @param sharesMemory whether links have a {@link io.tandem.transport.internal.PeerMemory}
 */
record Conditions(
        int eagerBytes,
        int fragmentBytes,
        int framesInFlight,
        int longestDelay,
        int troubleOneIn,
        int switchOneIn,
        boolean sharesMemory) {
    /** The engine counts on a frame holding this much. Smaller ones here make many fragments of little data. */
    static final int SMALLEST_REAL_FRAGMENT = 8192;

    private static final int HARDLY_EVER = Integer.MAX_VALUE;

    static final Conditions CALM = new Conditions(8192, 8192, 64, 0, HARDLY_EVER, HARDLY_EVER, false);

    static Conditions random(Dice dice, int eagerBytes) {
        return new Conditions(
                eagerBytes,
                eagerBytes + dice.oneOf(0, dice.below(eagerBytes), dice.below(3 * eagerBytes)),
                dice.oneOf(1, 4, 16, 1000),
                dice.oneOf(0, 5, 50, 500),
                dice.oneOf(2, 4, 16, HARDLY_EVER),
                dice.oneOf(4, 16, 64),
                dice.oneIn(2));
    }
}
