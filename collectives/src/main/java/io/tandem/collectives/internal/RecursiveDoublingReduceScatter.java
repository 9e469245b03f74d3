package io.tandem.collectives.internal;

/**
 * An allreduce by recursive doubling, of which each rank keeps its part.
 *
 * <p>Cost: log p (α + nβ + nγ), and two rounds more unless p is a power of two.
 */
final class RecursiveDoublingReduceScatter implements Algorithm {
    @Override
    public String name() {
        return "recursive-doubling";
    }

    @Override
    public boolean serves(Call call) {
        return call.hasEqualParts();
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        long whole = steps.scratch(call.bytes);

        RecursiveDoublingAllreduce.allreduce(call, steps, whole);
        call.keepOwnPart(steps, whole);
    }
}
