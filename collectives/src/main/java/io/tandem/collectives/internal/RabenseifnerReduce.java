package io.tandem.collectives.internal;

/**
 * Recursive halving leaves each rank with one reduced share of the vector, which it sends to the root.
 *
 * <p>Cost: (log p + p) α + 2nβ + nγ, and nβ + nγ more unless p is a power of two.
 */
final class RabenseifnerReduce implements Algorithm {
    @Override
    public String name() {
        return "rabenseifner";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Hypercube cube = Hypercube.of(call);
        boolean isRoot = call.rank() == call.root();
        Region input = isRoot ? Regions.input(call) : Regions.sendBuffer(call);
        if (cube.isGuest()) {
            steps.send(call.rank() + 1, input);
        } else if (isRoot) {
            steps.move(RecursiveHalving.addSteps(call, steps, input, Regions.output(call)), Regions.output(call));
        } else {
            Region reduced = RecursiveHalving.addSteps(call, steps, input, steps.scratch(call.bytes()));
            steps.send(call.root(), RecursiveHalving.share(call, reduced, cube.corner(), cube.dimensions()));
        }
        if (isRoot) {
            for (int corner = 0; corner < cube.corners(); corner++) {
                if (cube.rankAt(corner) != call.rank()) {
                    steps.receive(
                            cube.rankAt(corner),
                            RecursiveHalving.share(call, Regions.output(call), corner, cube.dimensions()));
                }
            }
        }
    }
}
