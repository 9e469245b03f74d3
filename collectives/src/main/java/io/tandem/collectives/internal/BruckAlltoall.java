package io.tandem.collectives.internal;

/**
 * A block bound for the rank d ahead makes one hop of 2^k ranks for each bit k of d. All the blocks that make the same
 * hop share a message.
 *
 * <p>Cost: ⌈log p⌉ (α + pnβ / 2).
 */
final class BruckAlltoall implements Algorithm {
    @Override
    public String name() {
        return "bruck";
    }

    @Override
    public boolean serves(Call call) {
        return !call.streaming;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        int size = call.size;
        long bytes = call.bytes;
        long byDistance = steps.scratch(size * bytes);
        long wrap = (size - call.rank) * bytes;
        steps.move(call.input() + call.rank * bytes, byDistance, wrap);
        steps.move(call.input(), byDistance + wrap, call.rank * bytes);
        long outgoing = steps.scratch(size / 2 * bytes);
        long incoming = steps.scratch(size / 2 * bytes);
        for (int hop = 1; hop < size; hop *= 2) {
            long packed = 0;
            for (int distance = hop; distance < size; distance += 2 * hop) {
                long run = Math.min(hop, size - distance) * bytes;
                steps.move(byDistance + distance * bytes, outgoing + packed, run);
                packed += run;
            }
            steps.send(call.ahead(hop), outgoing, packed);
            steps.receive(call.behind(hop), incoming, packed);
            steps.await();
            for (int distance = hop; distance < size; distance += 2 * hop) {
                steps.move(
                        incoming + (distance - hop) / 2 * bytes,
                        byDistance + distance * bytes,
                        Math.min(hop, size - distance) * bytes);
            }
        }
        for (int distance = 0; distance < size; distance++) {
            steps.move(byDistance + distance * bytes, call.from(call.behind(distance)), bytes);
        }
    }
}
