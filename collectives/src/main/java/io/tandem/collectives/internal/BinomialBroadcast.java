package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * Every rank that has the data passes it on, so the number that have it doubles in each round.
 *
 * <p>Cost: ⌈log p⌉ (α + nβ).
 */
final class BinomialBroadcast implements Algorithm {
    @Override
    public String name() {
        return "binomial";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tree tree = call.tree();
        if (call.rank != call.root) {
            steps.receive(tree.parent, RECEIVE, call.bytes);
            steps.await();
        }
        for (int i = 0; i < tree.children; i++) {
            steps.send(tree.child[i], RECEIVE, call.bytes);
        }
    }
}
