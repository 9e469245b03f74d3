package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
    public void addSteps(Call call, Steps steps) {
        if (Hypercube.isGuest(call)) {
            Hypercube.leaveToHost(call, steps, RECEIVE);
            return;
        }
        RecursiveHalving.addSteps(call, steps, call.input(), RECEIVE);
        int corner = Hypercube.corner(call);
        for (int shares = Hypercube.corners(call); shares > 1; shares /= 2) {
            int other = corner ^ (shares / 2);
            int peer = Hypercube.rankAt(call, other);
            steps.send(
                    peer,
                    RECEIVE + RecursiveHalving.start(call, corner, shares),
                    RecursiveHalving.length(call, corner, shares));
            steps.receive(
                    peer,
                    RECEIVE + RecursiveHalving.start(call, other, shares),
                    RecursiveHalving.length(call, other, shares));
            steps.await();
        }
        if (Hypercube.hasGuest(call)) {
            steps.send(call.rank - 1, RECEIVE, call.bytes);
        }
    }
}
