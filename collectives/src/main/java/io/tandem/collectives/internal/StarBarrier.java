package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

/**
 * Every rank reports to rank 0, which then releases them all. It sends the fewest messages, and a rank that shares a
 * core needs it only once.
 *
 * <p>Cost: 2α, and 2(p - 1) messages through rank 0.
 */
final class StarBarrier implements Algorithm {
    @Override
    public String name() {
        return "star";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        if (call.rank != 0) {
            steps.send(0, SEND, 0);
            steps.receive(0, RECEIVE, 0);
            return;
        }
        for (int peer = 1; peer < call.size; peer++) {
            steps.receive(peer, RECEIVE, 0);
        }
        steps.await();
        for (int peer = 1; peer < call.size; peer++) {
            steps.awaitAllBut(Steps.WINDOW - 1);
            steps.send(peer, SEND, 0);
        }
    }
}
