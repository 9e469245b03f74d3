package io.tandem.collectives.internal;

/**
 * Every rank sends its part straight to the root. Nobody else needs to know its size, so this serves gatherv too.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class DirectGather implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        if (call.rank() != call.root()) {
            steps.send(call.root(), Regions.sendBuffer(call));
            return;
        }
        for (int distance = 1; distance < call.size(); distance++) {
            int peer = (call.rank() + distance) % call.size();
            steps.receive(peer, Regions.from(call, peer));
        }
        steps.move(Regions.contribution(call), Regions.from(call, call.rank()));
    }
}
