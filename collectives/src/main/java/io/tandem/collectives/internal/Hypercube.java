package io.tandem.collectives.internal;

/**
 * Fits any number of ranks to the corners of a hypercube. As many of the first ranks as are too many pair up; the even
 * one of a pair is a guest, whose vector the odd one takes on. Corners are in rank order.
 */
final class Hypercube {
    private Hypercube() {}

    static int corners(Call call) {
        return Integer.highestOneBit(call.size);
    }

    /** Returns whether this rank leaves its work to the next. */
    static boolean isGuest(Call call) {
        return call.rank < 2 * pairs(call) && call.rank % 2 == 0;
    }

    /** Returns whether this rank works for the previous one too. */
    static boolean hasGuest(Call call) {
        return call.rank < 2 * pairs(call) && call.rank % 2 == 1;
    }

    static int corner(Call call) {
        return Math.max(call.rank / 2, call.rank - pairs(call));
    }

    static int rankAt(Call call, int corner) {
        return Math.min(2 * corner + 1, corner + pairs(call));
    }

    /** A guest's part in an allreduce. */
    static void leaveToHost(Call call, Steps steps, long result) {
        steps.send(call.rank + 1, call.input(), call.bytes);
        steps.await();
        steps.receive(call.rank + 1, result, call.bytes);
    }

    private static int pairs(Call call) {
        return call.size - corners(call);
    }
}
