package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;
import static io.tandem.collectives.internal.Addresses.SEND;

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
    public void addSteps(Call call, Steps steps) {
        for (int distance = 1; distance < call.size; distance *= 2) {
            steps.await();
            steps.send(call.ahead(distance), SEND, 0);
            steps.receive(call.behind(distance), RECEIVE, 0);
        }
    }
}
