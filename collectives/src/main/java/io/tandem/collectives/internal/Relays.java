package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * Each rank owns a part, and on every host one rank is that part's relay. A reduce-scatter combines a part within each host
 * at its relay, and the relays send it to its owner. An allgather is the reverse. An allreduce is one after the other, on p
 * pieces of the vector. A part thus crosses the network once for each other host, which is the least possible, and all of a
 * host's ranks share the work. Long parts go in slices, so that hosts work on some while others are on the network.
 *
 * <p>Cost of each half, for h hosts of k ranks and parts of n bytes: the greater of pnβ within and (h - 1) knβ across.
 */
final class Relays implements Algorithm {
    @Override
    public String name() {
        return "relays";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Relay relay = call.tiers().relay(steps);
        boolean reduces = call.kind == Kind.ALLREDUCE || call.kind == Kind.REDUCE_SCATTER;
        boolean gathers = call.kind != Kind.REDUCE_SCATTER;
        int slices = relay.parts.slices;
        if (reduces) {
            relay.reserveScratch();
        }
        for (int tick = 0; tick < slices + 2; tick++) {
            int underWay = 0;
            if (tick < slices && reduces) {
                relay.combine(tick);
                underWay = relay.sendToOwners(tick);
            } else if (tick < slices) {
                underWay = relay.sendToRelays(tick);
            }
            steps.awaitAllBut(underWay);
            if (reduces && tick > 0 && tick <= slices) {
                relay.addUp(tick - 1);
                if (gathers) {
                    relay.sendToRelays(tick - 1);
                }
            }
            int arrived = reduces ? tick - 2 : tick - 1;
            if (gathers && arrived >= 0 && arrived < slices) {
                relay.spread(arrived);
            }
        }
        if (!gathers) {
            steps.move(relay.sum(0, 0), RECEIVE, relay.parts.length(call.rank));
        }
    }
}
