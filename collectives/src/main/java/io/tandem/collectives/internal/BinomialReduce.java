package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Each rank combines its vector with those of its subtrees, nearest first, and sends the result up.
 *
 * <p>Cost: ⌈log p⌉ (α + nβ + nγ).
 */
final class BinomialReduce implements Algorithm {
    @Override
    public String name() {
        return "binomial";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tree tree = call.tree();
        boolean isRoot = call.rank == call.root;
        long current = isRoot ? call.input() : SEND;
        long work = isRoot || tree.children == 0 ? RECEIVE : steps.scratch(call.bytes);
        for (int i = tree.children - 1; i >= 0; i--) {
            steps.receiveReduce(tree.child[i], current, work, call.bytes, tree.child[i] < call.rank);
            steps.await();
            current = work;
        }
        if (isRoot) {
            steps.move(current, work, call.bytes);
        } else {
            steps.send(tree.parent, current, call.bytes);
        }
    }
}
