package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
        long part = call.bytes / call.size;
        RecursiveDoublingAllreduce.allreduce(call, steps, whole);
        steps.move(whole + call.rank * part, RECEIVE, part);
    }
}
