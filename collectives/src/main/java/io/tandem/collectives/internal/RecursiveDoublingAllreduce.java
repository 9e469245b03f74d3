package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
    public void addSteps(Call call, Steps steps) {
        allreduce(call, steps, RECEIVE);
    }

    static void allreduce(Call call, Steps steps, long result) {
        if (Hypercube.isGuest(call)) {
            Hypercube.leaveToHost(call, steps, result);
            steps.await();
            return;
        }
        long current = call.input();
        boolean hasGuest = Hypercube.hasGuest(call);
        if (hasGuest) {
            steps.receiveReduce(call.rank - 1, current, result, call.bytes, true);
            steps.await();
            current = result;
        }
        // What is being sent must not change, so the vector moves to and fro between the result and a spare.
        long spare = call.size > 2 || call.inPlace ? steps.scratch(call.bytes) : result;
        for (int edge = 1; 2 * edge <= call.size; edge *= 2) {
            int peer = Hypercube.rankAt(call, Hypercube.corner(call) ^ edge);
            long next = current == result ? spare : result;
            steps.send(peer, current, call.bytes);
            steps.receiveReduce(peer, current, next, call.bytes, peer < call.rank);
            steps.await();
            current = next;
        }
        if (hasGuest) {
            steps.send(call.rank - 1, current, call.bytes);
        }
        steps.move(current, result, call.bytes);
    }
}
