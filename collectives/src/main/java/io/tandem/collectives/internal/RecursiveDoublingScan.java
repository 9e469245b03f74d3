package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * In round k each rank puts the partial result of the rank 2^k behind on the left of its own, which then covers twice
 * as many ranks. An exclusive scan first moves every vector up one rank, and scans all ranks but the first.
 *
 * <p>Cost: ⌈log p⌉ (α + nβ + nγ), and up to one round more if exclusive.
 */
final class RecursiveDoublingScan implements Algorithm {
    @Override
    public String name() {
        return "recursive-doubling";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        if (call.kind == Kind.SCAN) {
            scan(call, steps, call.input(), call.rank);
            return;
        }
        boolean sends = call.rank + 1 < call.size;
        if (sends) {
            steps.send(call.rank + 1, call.input(), call.bytes);
        }
        if (call.rank > 0) {
            long shifted = call.inPlace && sends ? steps.scratch(call.bytes) : RECEIVE;
            steps.receive(call.rank - 1, shifted, call.bytes);
            steps.await();
            scan(call, steps, shifted, call.rank - 1);
        }
    }

    private static void scan(Call call, Steps steps, long input, int ranksBehind) {
        // What is being sent must not change, so the vector moves to and fro between the result and a spare.
        long spare = steps.scratch(ranksBehind > 1 || (ranksBehind == 1 && input == RECEIVE) ? call.bytes : 0);
        long current = input;
        for (int distance = 1; distance < call.size; distance *= 2) {
            if (call.rank + distance < call.size) {
                steps.send(call.rank + distance, current, call.bytes);
            }
            if (distance <= ranksBehind) {
                long next = current == RECEIVE ? spare : RECEIVE;
                steps.receiveReduce(call.rank - distance, current, next, call.bytes, true);
                steps.await();
                current = next;
            }
        }
        steps.move(current, RECEIVE, call.bytes);
    }
}
