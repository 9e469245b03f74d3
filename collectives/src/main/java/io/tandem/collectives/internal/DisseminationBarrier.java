package io.tandem.collectives.internal;

/**
 * In round k each rank signals the one 2^k ahead and hears from the one 2^k behind, so the number of ranks that it
 * knows to have arrived doubles.
 *
 * <p>Cost: ⌈log p⌉ α.
 */
final class DisseminationBarrier implements Algorithm {
    @Override
    public String name() {
        return "dissemination";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        for (int distance = 1; distance < call.size(); distance *= 2) {
            steps.signal((call.rank() + distance) % call.size());
            steps.awaitSignal(Math.floorMod(call.rank() - distance, call.size()));
        }
    }
}
