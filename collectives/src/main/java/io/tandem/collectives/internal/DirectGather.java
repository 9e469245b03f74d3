package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Every rank sends its part straight to the root. Nobody else needs to know its size, so this serves gatherv too.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class DirectGather implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        if (call.rank != call.root) {
            steps.send(call.root, SEND, call.bytes);
            return;
        }
        for (int distance = 1; distance < call.size; distance++) {
            int peer = call.ahead(distance);
            steps.awaitAllBut(Steps.WINDOW - 1);
            steps.receive(peer, call.from(peer), call.bytesFrom(peer));
        }
        steps.move(call.contribution(), call.from(call.rank), call.bytes);
    }
}
