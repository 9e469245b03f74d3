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
        return !call.streaming();
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        int size = call.size();
        long bytes = call.bytes();
        Region[] byDistance = new Region[size];
        for (int distance = 0; distance < size; distance++) {
            int peer = (call.rank() + distance) % size;
            byDistance[distance] = call.inPlace() ? Regions.from(call, peer) : Regions.to(call, peer);
        }

        Region outgoing = steps.scratch(size / 2 * bytes);
        for (int hop = 1; hop < size; hop *= 2) {
            long packed = 0;
            for (int distance = hop; distance < size; distance = (distance + 1) | hop) {
                steps.move(byDistance[distance], outgoing.slice(packed, packed + bytes));
                packed += bytes;
            }
            steps.send((call.rank() + hop) % size, outgoing.slice(0, packed));

            // Blocks stay where they arrive until their next hop, which saves unpacking them.
            Region incoming = steps.scratch(packed);
            steps.receive(Math.floorMod(call.rank() - hop, size), incoming);
            long offset = 0;
            for (int distance = hop; distance < size; distance = (distance + 1) | hop) {
                byDistance[distance] = incoming.slice(offset, offset + bytes);
                offset += bytes;
            }
        }
        for (int distance = 0; distance < size; distance++) {
            steps.move(byDistance[distance], Regions.from(call, Math.floorMod(call.rank() - distance, size)));
        }
    }
}
