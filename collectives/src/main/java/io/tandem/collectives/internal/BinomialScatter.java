package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        Tree tree = Tree.of(call);
        boolean isRoot = call.rank() == call.root();
        Region subtree;
        if (isRoot) {
            subtree = Regions.parts(call, Region.Buffer.SEND, 0, call.size());
        } else {
            subtree = tree.children().isEmpty()
                    ? Regions.output(call)
                    : steps.scratch(tree.own().count() * call.bytes());
            steps.receive(tree.parent(), subtree);
        }
        for (Tree.Ranks child : tree.children()) {
            steps.send(child.first(), tree.partsOf(child.first(), child.end(), subtree));
        }
        if (!(isRoot && call.inPlace())) {
            steps.move(tree.partsOf(call.rank(), call.rank() + 1, subtree), Regions.output(call));
        }
    }
}
