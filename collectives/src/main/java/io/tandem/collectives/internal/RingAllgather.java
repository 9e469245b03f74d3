package io.tandem.collectives.internal;

/**
 * Each rank passes to the next the part that it last received. Where a host's ranks are consecutive, every part enters
 * that host once.
 *
 * <p>Cost: (p - 1)(α + nβ).
 */
final class RingAllgather implements Algorithm {
    @Override
    public String name() {
        return "ring";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        int next = (call.rank() + 1) % call.size();
        int previous = Math.floorMod(call.rank() - 1, call.size());
        Region latest = Regions.contribution(call);
        for (int distance = 1; distance < call.size(); distance++) {
            steps.send(next, latest);
            latest = Regions.from(call, Math.floorMod(call.rank() - distance, call.size()));
            steps.receive(previous, latest);
        }
        steps.move(Regions.contribution(call), Regions.from(call, call.rank()));
    }
}
