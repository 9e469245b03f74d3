package io.tandem.collectives.internal;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        Region current = Regions.input(call);
        Region result = Regions.output(call);
        if (call.rank() != 0) {
            steps.send(0, current);
            steps.receive(0, result);
            return;
        }
        for (int peer = 1; peer < call.size(); peer++) {
            steps.receiveReduce(peer, current, result, false);
            current = result;
        }
        steps.move(current, result);
        for (int peer = 1; peer < call.size(); peer++) {
            steps.send(peer, result);
        }
    }
}
