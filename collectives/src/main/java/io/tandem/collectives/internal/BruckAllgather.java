package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

/**
 * A rank that has the parts of the 2^k ranks from itself onwards gets the next 2^k from the first of their owners.
 * Parts land where they belong, so a run that wraps past the last rank travels as two messages.
 *
 * <p>Cost: ⌈log p⌉ α + (p - 1) nβ.
 */
final class BruckAllgather implements Algorithm {
    @Override
    public String name() {
        return "bruck";
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        long own = RECEIVE + call.bytesOf(0, call.rank);
        steps.move(call.inPlace ? own : Addresses.SEND, own, call.bytesOf(call.rank, 1));
        for (int held = 1; held < call.size; held *= 2) {
            int count = Math.min(held, call.size - held);
            int source = call.ahead(held);
            int sent = Math.min(count, call.size - call.rank);
            int received = Math.min(count, call.size - source);
            steps.send(call.behind(held), own, call.bytesOf(call.rank, sent));
            if (sent < count) {
                steps.send(call.behind(held), RECEIVE, call.bytesOf(0, count - sent));
            }
            steps.receive(source, RECEIVE + call.bytesOf(0, source), call.bytesOf(source, received));
            if (received < count) {
                steps.receive(source, RECEIVE, call.bytesOf(0, count - received));
            }
            steps.await();
        }
    }
}
