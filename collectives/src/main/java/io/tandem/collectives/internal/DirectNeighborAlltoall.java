package io.tandem.collectives.internal;

/**
 * Every block goes straight to its neighbour. There is no window: ranks list their neighbours in any order, so two
 * could each wait for a transfer that the other holds back.
 *
 * <p>Cost, for k neighbours: k(α + nβ), of which the latencies overlap.
 */
final class DirectNeighborAlltoall implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        for (int block = 0; block < call.destinations.length; block++) {
            int peer = call.destinations[block];
            if (peer >= 0 && peer != call.rank) {
                steps.send(peer, call.to(block), call.bytesTo(block));
            }
        }
        int toSelf = -1;
        for (int block = 0; block < call.sources.length; block++) {
            int peer = call.sources[block];
            if (peer == call.rank) {
                do {
                    toSelf++;
                } while (call.destinations[toSelf] != call.rank);
                steps.move(call.to(toSelf), call.from(block), call.bytesFrom(block));
            } else if (peer >= 0) {
                steps.receive(peer, call.from(block), call.bytesFrom(block));
            }
        }
    }
}
