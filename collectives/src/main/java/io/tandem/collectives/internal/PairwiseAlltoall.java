package io.tandem.collectives.internal;

/**
 * In round k the ranks whose numbers add up to k, modulo p, swap blocks. Few rounds run at a time, so long blocks do not
 * converge on one rank, and an exchange in place needs scratch for only those few.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class PairwiseAlltoall implements Algorithm {
    private static final int ROUNDS_IN_FLIGHT = 4;
    private static final long SHORT_COPY_BYTES = 256 * 1024;

    @Override
    public String name() {
        return "pairwise";
    }

    @Override
    public boolean serves(Call call) {
        return !call.streaming;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        exchange(call, steps, ROUNDS_IN_FLIGHT);
    }

    static void exchange(Call call, Steps steps, int window) {
        if (call.inPlace) {
            reserveSlots(call, steps, window);
        }
        int swaps = call.size - 1;
        for (int swap = 0; swap < Math.min(window, swaps); swap++) {
            send(call, steps, swap, window);
        }
        // A short copy fills the time until the first block comes. A long one would keep the peers waiting.
        boolean copiesFirst = call.bytesFrom(call.rank) <= SHORT_COPY_BYTES;
        if (copiesFirst) {
            keepOwn(call, steps);
        }
        for (int swap = 0; swap < swaps; swap++) {
            if (swap >= window) {
                // Waits for the receive one window back, and so for its send.
                steps.awaitAllBut(window - 1 + Math.min(swap - window, window - 1));
                send(call, steps, swap, window);
            }
            int peer = partner(call, swap);
            steps.receive(peer, call.from(peer), call.bytesFrom(peer));
        }
        if (!copiesFirst) {
            keepOwn(call, steps);
        }
    }

    private static void send(Call call, Steps steps, int swap, int window) {
        int peer = partner(call, swap);
        if (call.inPlace) {
            long slot = Addresses.block(Addresses.SCRATCH, swap % window);
            steps.move(call.from(peer), slot, call.bytesFrom(peer));
            steps.send(peer, slot, call.bytesFrom(peer));
        } else {
            steps.send(peer, call.to(peer), call.bytesTo(peer));
        }
    }

    /** In place nothing has to move, but a streaming exchange reports a block when a step into it finishes. */
    private static void keepOwn(Call call, Steps steps) {
        long own = call.from(call.rank);
        steps.copy(call.inPlace ? own : call.to(call.rank), own, call.inPlace ? 0 : call.bytesFrom(call.rank));
    }

    /** A rank sits out the round in which it would be its own partner. */
    private static int partner(Call call, int swap) {
        int round = swap < call.ahead(call.rank) ? swap : swap + 1;
        return round < call.rank ? round - call.rank + call.size : round - call.rank;
    }

    /** Reserves a block for each place in the window, as large as the largest that passes through it. */
    private static void reserveSlots(Call call, Steps steps, int window) {
        for (int slot = 0; slot < Math.min(window, call.size - 1); slot++) {
            long bytes = 0;
            for (int swap = slot; swap < call.size - 1; swap += window) {
                bytes = Math.max(bytes, call.bytesFrom(partner(call, swap)));
            }
            steps.scratch(bytes);
        }
    }
}
