package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Each rank collects the parts of its subtree and sends them up as one message.
 *
 * <p>Cost: ⌈log p⌉ α + (p - 1) nβ.
 */
final class BinomialGather implements Algorithm {
    @Override
    public String name() {
        return "binomial";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        Tree tree = call.tree();
        boolean isRoot = call.rank == call.root;
        if (!isRoot && tree.children == 0) {
            steps.send(tree.parent, SEND, call.bytesOf(call.rank, 1));
            return;
        }
        long subtree = isRoot ? RECEIVE : steps.scratch(call.bytesOf(tree.first, tree.count));
        for (int i = tree.children - 1; i >= 0; i--) {
            steps.receive(
                    tree.child[i],
                    subtree + call.bytesOf(tree.first, tree.child[i] - tree.first),
                    call.bytesOf(tree.child[i], tree.childCount[i]));
        }
        steps.move(
                isRoot ? call.contribution() : SEND,
                subtree + call.bytesOf(tree.first, call.rank - tree.first),
                call.bytesOf(call.rank, 1));
        if (!isRoot) {
            steps.await();
            steps.send(tree.parent, subtree, call.bytesOf(tree.first, tree.count));
        }
    }
}
