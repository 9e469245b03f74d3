package io.tandem.collectives.internal;

/**
 * The root sends each part straight to its rank. Nobody else needs to know its size, so this serves scatterv too.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class DirectScatter implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        if (call.rank() != call.root()) {
            steps.receive(call.root(), Regions.output(call));
            return;
        }
        for (int distance = 1; distance < call.size(); distance++) {
            int peer = (call.rank() + distance) % call.size();
            steps.send(peer, Regions.to(call, peer));
        }
        if (!call.inPlace()) {
            steps.move(Regions.to(call, call.rank()), Regions.output(call));
        }
    }
}
