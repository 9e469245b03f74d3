package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;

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
        int rank = call.rank();
        long bytes = call.bytes();
        Region.Buffer input = call.inPlace() ? Region.Buffer.RECEIVE : Region.Buffer.SEND;
        Region byDistance = steps.scratch(size * bytes);
        long wrap = (size - rank) * bytes;
        steps.move(Regions.parts(call, input, rank, size), byDistance.slice(0, wrap));
        steps.move(Regions.parts(call, input, 0, rank), byDistance.slice(wrap, size * bytes));

        Region outgoing = steps.scratch(size / 2 * bytes);
        Region incoming = steps.scratch(size / 2 * bytes);
        for (int hop = 1; hop < size; hop *= 2) {
            List<Region> runs = new ArrayList<>();
            for (int distance = hop; distance < size; distance += 2 * hop) {
                runs.add(byDistance.slice(distance * bytes, Math.min(distance + hop, size) * bytes));
            }
            long packed = 0;
            for (Region run : runs) {
                steps.move(run, outgoing.slice(packed, packed + run.length()));
                packed += run.length();
            }
            steps.send((rank + hop) % size, outgoing.slice(0, packed));
            steps.receive(Math.floorMod(rank - hop, size), incoming.slice(0, packed));
            long unpacked = 0;
            for (Region run : runs) {
                steps.move(incoming.slice(unpacked, unpacked + run.length()), run);
                unpacked += run.length();
            }
        }

        for (int distance = 0; distance < size; distance++) {
            Region block = byDistance.slice(distance * bytes, (distance + 1) * bytes);
            steps.move(block, Regions.from(call, Math.floorMod(rank - distance, size)));
        }
    }
}
