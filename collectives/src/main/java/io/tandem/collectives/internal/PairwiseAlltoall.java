package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * In round k the ranks whose numbers add up to k, modulo p, swap blocks. Few rounds run at a time, so long blocks do not
 * converge on one rank, and an exchange in place needs scratch for only those few.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class PairwiseAlltoall implements Algorithm {
    private static final int ROUNDS_IN_FLIGHT = 4;

    @Override
    public String name() {
        return "pairwise";
    }

    @Override
    public boolean serves(Call call) {
        return !call.streaming();
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        exchange(call, steps, ROUNDS_IN_FLIGHT);
    }

    static void exchange(Call call, ScheduleBuilder steps, int window) {
        steps.windows(window, window);
        List<Integer> peers = new ArrayList<>();
        for (int round = 0; round < call.size(); round++) {
            int peer = Math.floorMod(round - call.rank(), call.size());
            if (peer != call.rank()) {
                peers.add(peer);
            }
        }
        List<Region> slots = call.inPlace() ? slots(call, steps, peers, window) : List.of();
        for (int i = 0; i < peers.size(); i++) {
            int peer = peers.get(i);
            Region incoming = Regions.from(call, peer);
            if (call.inPlace()) {
                Region saved = slots.get(i % window).slice(0, incoming.length());
                steps.move(incoming, saved);
                steps.send(peer, saved);
            } else {
                steps.send(peer, Regions.to(call, peer));
            }
            steps.receive(peer, incoming);
        }

        Region own = Regions.from(call, call.rank());
        if (call.inPlace()) {
            // Nothing has to move, but a streaming exchange reports a block when a step into it finishes.
            if (call.streaming()) {
                steps.copy(own.slice(0, 0), own.slice(0, 0));
            }
        } else {
            steps.copy(Regions.to(call, call.rank()), own);
        }
    }

    /** Reserves scratch for each place in the window, as large as the largest block that passes through it. */
    private static List<Region> slots(Call call, ScheduleBuilder steps, List<Integer> peers, int window) {
        long[] bytes = new long[Math.min(window, peers.size())];
        for (int i = 0; i < peers.size(); i++) {
            bytes[i % window] =
                    Math.max(bytes[i % window], Regions.from(call, peers.get(i)).length());
        }
        List<Region> slots = new ArrayList<>();
        for (long slotBytes : bytes) {
            slots.add(steps.scratch(slotBytes));
        }
        return slots;
    }
}
