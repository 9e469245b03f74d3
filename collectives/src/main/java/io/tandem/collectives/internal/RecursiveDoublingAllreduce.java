package io.tandem.collectives.internal;

/**
 * Along each dimension of a hypercube, neighbours swap their whole vectors. Both put the lower rank's on the left, so
 * both get the same bits.
 *
 * <p>Cost: log p (α + nβ + nγ), and two rounds more unless p is a power of two.
 */
final class RecursiveDoublingAllreduce implements Algorithm {
    @Override
    public String name() {
        return "recursive-doubling";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        allreduce(call, steps, Regions.input(call), Regions.output(call));
    }

    static void allreduce(Call call, ScheduleBuilder steps, Region input, Region result) {
        Hypercube cube = Hypercube.of(call);
        if (cube.isGuest()) {
            steps.send(call.rank() + 1, input);
            steps.receive(call.rank() + 1, result);
            return;
        }
        PartialResult partial = new PartialResult(steps, input, result, cube.dimensions() + (cube.hasGuest() ? 1 : 0));
        if (cube.hasGuest()) {
            partial.combineWith(call.rank() - 1, true);
        }
        for (int dimension = 0; dimension < cube.dimensions(); dimension++) {
            int peer = cube.neighbor(dimension);
            partial.sendTo(peer);
            partial.combineWith(peer, peer < call.rank());
        }
        if (cube.hasGuest()) {
            partial.sendTo(call.rank() - 1);
        }
        partial.finish();
    }
}
