package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
        for (int rank = 0; rank < call.size; rank++) {
            if (call.receiveBlocks.applyAsLong(rank) * call.size != call.bytes) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        long whole = steps.scratch(call.bytes);
        long part = call.bytes / call.size;
        RecursiveDoublingAllreduce.allreduce(call, steps, whole);
        steps.move(whole + call.rank * part, RECEIVE, part);
    }
}
