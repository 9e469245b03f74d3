package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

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
    public void addSteps(Call call, Steps steps) {
        boolean isRoot = call.rank == call.root;
        long input = isRoot ? call.input() : SEND;
        int corners = Hypercube.corners(call);
        if (Hypercube.isGuest(call)) {
            steps.send(call.rank + 1, input, call.bytes);
            steps.await();
        } else if (isRoot) {
            RecursiveHalving.addSteps(call, steps, input, RECEIVE);
        } else {
            long work = steps.scratch(call.bytes);
            int corner = Hypercube.corner(call);
            RecursiveHalving.addSteps(call, steps, input, work);
            steps.send(
                    call.root,
                    work + RecursiveHalving.start(call, corner, corners),
                    RecursiveHalving.length(call, corner, corners));
        }
        for (int corner = 0; isRoot && corner < corners; corner++) {
            int peer = Hypercube.rankAt(call, corner);
            if (peer != call.rank) {
                steps.awaitAllBut(Steps.WINDOW - 1);
                steps.receive(
                        peer,
                        RECEIVE + RecursiveHalving.start(call, corner, corners),
                        RecursiveHalving.length(call, corner, corners));
            }
        }
    }
}
