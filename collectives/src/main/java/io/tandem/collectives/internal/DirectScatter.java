package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * The root sends each part straight to its rank. Nobody else needs to know its size, so this serves scatterv too.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class DirectScatter implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        if (call.rank != call.root) {
            steps.receive(call.root, RECEIVE, call.bytes);
            return;
        }
        for (int distance = 1; distance < call.size; distance++) {
            int peer = call.ahead(distance);
            steps.awaitAllBut(Steps.WINDOW - 1);
            steps.send(peer, call.to(peer), call.bytesTo(peer));
        }
        if (!call.inPlace) {
            steps.move(call.to(call.rank), RECEIVE, call.bytes);
        }
    }
}
