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
    public void addSteps(Call call, Steps steps) {
        for (int first = 1; first < call.size; first += Steps.WINDOW / 2) {
            int end = Math.min(call.size, first + Steps.WINDOW / 2);
            steps.awaitAllBut(Steps.WINDOW);
            for (int distance = first; distance < end; distance++) {
                steps.send(call.ahead(distance), call.contribution(), call.bytes);
            }
            for (int distance = first; distance < end; distance++) {
                int source = call.behind(distance);
                steps.receive(source, call.from(source), call.bytesFrom(source));
            }
        }
        steps.move(call.contribution(), call.from(call.rank), call.bytes);
    }
}
