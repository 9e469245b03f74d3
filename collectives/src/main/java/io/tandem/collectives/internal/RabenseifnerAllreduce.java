package io.tandem.collectives.internal;

/**
 * Recursive halving leaves each rank with one reduced share of the vector. The same exchanges in reverse then double
 * what each has until it has all. It needs no scratch and no copy.
 *
 * <p>Cost: 2 log p α + 2nβ + nγ, and 2α + 2nβ + nγ more unless p is a power of two.
 */
final class RabenseifnerAllreduce implements Algorithm {
    @Override
    public String name() {
        return "rabenseifner";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Hypercube cube = Hypercube.of(call);
        Region result = Regions.output(call);
        if (cube.isGuest()) {
            steps.send(call.rank() + 1, Regions.input(call));
            steps.receive(call.rank() + 1, result);
            return;
        }
        steps.move(RecursiveHalving.addSteps(call, steps, Regions.input(call), result), result);
        for (int dimension = cube.dimensions() - 1; dimension >= 0; dimension--) {
            int peer = cube.neighbor(dimension);
            steps.send(peer, RecursiveHalving.share(call, result, cube.corner(), dimension + 1));
            steps.receive(peer, RecursiveHalving.share(call, result, cube.corner() ^ (1 << dimension), dimension + 1));
        }
        if (cube.hasGuest()) {
            steps.send(call.rank() - 1, result);
        }
    }
}
