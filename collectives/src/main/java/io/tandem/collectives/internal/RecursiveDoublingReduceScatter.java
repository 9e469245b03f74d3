package io.tandem.collectives.internal;

import java.util.Collections;

/**
 * An allreduce by recursive doubling, of which each rank keeps its part. Its messages do not show how the vector is
 * divided, so it serves only equal parts, about which ranks cannot disagree unnoticed.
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
        return Collections.frequency(call.receiveBlocks(), call.receiveBlocks().getFirst()) == call.size();
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Region whole = steps.scratch(call.bytes());
        RecursiveDoublingAllreduce.allreduce(call, steps, Regions.input(call), whole);
        Region own = Regions.pieces(call, whole, call.size(), call.rank(), call.rank() + 1);
        steps.move(own, Regions.output(call).slice(0, own.length()));
    }
}
