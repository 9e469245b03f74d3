package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        if (call.rank() != 0) {
            steps.signal(0);
            steps.awaitSignal(0);
            return;
        }
        for (int peer = 1; peer < call.size(); peer++) {
            steps.awaitSignal(peer);
        }
        for (int peer = 1; peer < call.size(); peer++) {
            steps.signal(peer);
        }
    }
}
