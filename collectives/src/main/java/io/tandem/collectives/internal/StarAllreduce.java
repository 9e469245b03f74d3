package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * Rank 0 combines all the vectors in rank order and sends everyone the result. It sends the fewest messages, and a rank
 * that shares a core needs it only once.
 *
 * <p>Cost: 2α + (p - 1)(2nβ + nγ), and 2(p - 1) messages through rank 0.
 */
final class StarAllreduce implements Algorithm {
    @Override
    public String name() {
        return "star";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        long current = call.input();
        if (call.rank != 0) {
            steps.send(0, current, call.bytes);
            steps.await();
            steps.receive(0, RECEIVE, call.bytes);
            return;
        }
        for (int peer = 1; peer < call.size; peer++) {
            steps.receiveReduce(peer, current, RECEIVE, call.bytes, false);
            steps.await();
            current = RECEIVE;
        }
        steps.move(current, RECEIVE, call.bytes);
        for (int peer = 1; peer < call.size; peer++) {
            steps.awaitAllBut(Steps.WINDOW - 1);
            steps.send(peer, RECEIVE, call.bytes);
        }
    }
}
