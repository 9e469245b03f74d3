package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Each rank receives the parts of its whole subtree as one message, keeps its own and passes the rest down.
 *
 * <p>Cost: ⌈log p⌉ α + (p - 1) nβ.
 */
final class BinomialScatter implements Algorithm {
    @Override
    public String name() {
        return "binomial";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tree tree = call.tree();
        boolean isRoot = call.rank == call.root;
        long subtree = SEND;
        if (!isRoot) {
            subtree = tree.children == 0 ? RECEIVE : steps.scratch(call.bytesOf(tree.first, tree.count));
            steps.receive(tree.parent, subtree, call.bytesOf(tree.first, tree.count));
            steps.await();
        }
        for (int i = 0; i < tree.children; i++) {
            steps.send(
                    tree.child[i],
                    subtree + call.bytesOf(tree.first, tree.child[i] - tree.first),
                    call.bytesOf(tree.child[i], tree.childCount[i]));
        }
        if (!(isRoot && call.inPlace)) {
            steps.move(subtree + call.bytesOf(tree.first, call.rank - tree.first), RECEIVE, call.bytesOf(call.rank, 1));
        }
    }
}
