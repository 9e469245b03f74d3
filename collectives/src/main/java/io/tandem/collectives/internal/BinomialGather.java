package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        Tree tree = Tree.of(call);
        boolean isRoot = call.rank() == call.root();
        Region own = isRoot ? Regions.contribution(call) : Regions.sendBuffer(call);
        if (!isRoot && tree.children().isEmpty()) {
            steps.send(tree.parent(), own);
            return;
        }
        Region subtree = isRoot
                ? Regions.parts(call, Region.Buffer.RECEIVE, 0, call.size())
                : steps.scratch(tree.own().count() * call.bytes());
        for (Tree.Ranks child : tree.children().reversed()) {
            steps.receive(child.first(), tree.partsOf(child.first(), child.end(), subtree));
        }
        steps.move(own, tree.partsOf(call.rank(), call.rank() + 1, subtree));
        if (!isRoot) {
            steps.send(tree.parent(), subtree);
        }
    }
}
