package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        Tree tree = Tree.of(call);
        Region data = Regions.output(call);
        if (call.rank() != call.root()) {
            steps.receive(tree.parent(), data);
        }
        for (Tree.Ranks child : tree.children()) {
            steps.send(child.first(), data);
        }
    }
}
