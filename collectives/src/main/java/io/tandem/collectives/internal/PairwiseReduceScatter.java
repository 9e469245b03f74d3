package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * In round k each rank sends the rank k ahead its part, and puts the part from the rank k behind on the left of what it
 * has. Ranks reached by wrapping round belong on the right, so unless the operation is commutative they are combined
 * apart and joined at the end.
 *
 * <p>Cost: (p - 1) α + nβ + nγ.
 */
final class PairwiseReduceScatter implements Algorithm {
    @Override
    public String name() {
        return "pairwise";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        long own = call.input();
        for (int earlier = 0; earlier < call.rank; earlier++) {
            own += call.receiveBlocks.applyAsLong(earlier);
        }
        long bytes = call.receiveBlocks.applyAsLong(call.rank);
        // In place, the result's memory holds other ranks' parts until they have been sent.
        long work = call.inPlace && own != RECEIVE ? steps.scratch(bytes) : RECEIVE;
        boolean higherApart = !call.commutative && call.rank < call.size - 1;
        long higher = steps.scratch(higherApart ? bytes : 0);
        long current = own;
        long nextPart = own + bytes;
        for (int distance = 1; distance < call.size; distance++) {
            int destination = call.ahead(distance);
            int source = call.behind(distance);
            long part = destination == 0 ? call.input() : nextPart;
            nextPart = part + call.receiveBlocks.applyAsLong(destination);
            steps.send(destination, part, nextPart - part);
            if (source < call.rank || !higherApart) {
                steps.receiveReduce(source, current, work, bytes, true);
                current = work;
            } else if (source == call.size - 1) {
                steps.receive(source, higher, bytes);
            } else {
                steps.receiveReduce(source, higher, higher, bytes, true);
            }
            steps.await();
        }
        if (higherApart) {
            steps.reduce(current, higher, work, bytes);
            current = work;
        }
        steps.move(current, RECEIVE, bytes);
    }
}
