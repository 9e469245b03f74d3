package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        Tree tree = Tree.of(call);
        boolean isRoot = call.rank() == call.root();
        Region current = isRoot ? Regions.input(call) : Regions.sendBuffer(call);
        Region work =
                isRoot ? Regions.output(call) : steps.scratch(tree.children().isEmpty() ? 0 : call.bytes());
        for (Tree.Ranks child : tree.children().reversed()) {
            steps.receiveReduce(child.first(), current, work, child.first() < call.rank());
            current = work;
        }
        if (isRoot) {
            steps.move(current, work);
        } else {
            steps.send(tree.parent(), current);
        }
    }
}
