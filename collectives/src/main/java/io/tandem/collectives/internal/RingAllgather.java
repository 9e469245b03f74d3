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
    public void addSteps(Call call, Steps steps) {
        steps.move(call.contribution(), call.from(call.rank), call.bytes);
        for (int distance = 1; distance < call.size; distance++) {
            int passed = call.behind(distance - 1);
            int awaited = call.behind(distance);
            steps.send(call.ahead(1), call.from(passed), call.bytesFrom(passed));
            steps.receive(call.behind(1), call.from(awaited), call.bytesFrom(awaited));
            steps.await();
        }
    }
}
