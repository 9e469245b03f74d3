package io.tandem.collectives.internal;

/**
 * Every rank sends its part straight to every other, so no message waits for another rank's.
 *
 * <p>Cost: (p - 1)(α + nβ), of which the latencies overlap.
 */
final class DirectAllgather implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Region own = Regions.contribution(call);
        for (int distance = 1; distance < call.size(); distance++) {
            int source = Math.floorMod(call.rank() - distance, call.size());
            steps.send((call.rank() + distance) % call.size(), own);
            steps.receive(source, Regions.from(call, source));
        }
        steps.move(own, Regions.from(call, call.rank()));
    }
}
