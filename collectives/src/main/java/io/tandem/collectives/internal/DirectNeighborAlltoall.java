package io.tandem.collectives.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * Every block goes straight to its neighbour. Only sends have a window: ranks list their neighbours in any order, so a
 * window of receives could wait for sends that are themselves held back.
 *
 * <p>Cost, for k neighbours: k(α + nβ), of which the latencies overlap.
 */
final class DirectNeighborAlltoall implements Algorithm {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        steps.windows(ScheduleBuilder.DEFAULT_WINDOW, ScheduleBuilder.UNBOUNDED);
        List<Region> toSelf = new ArrayList<>();
        for (int block = 0; block < call.destinations().size(); block++) {
            int peer = call.destinations().get(block);
            if (peer == call.rank()) {
                toSelf.add(Regions.to(call, block));
            } else if (peer >= 0) {
                steps.send(peer, Regions.to(call, block));
            }
        }
        List<Region> fromSelf = new ArrayList<>();
        for (int block = 0; block < call.sources().size(); block++) {
            int peer = call.sources().get(block);
            if (peer == call.rank()) {
                fromSelf.add(Regions.from(call, block));
            } else if (peer >= 0) {
                steps.receive(peer, Regions.from(call, block));
            }
        }
        if (toSelf.size() != fromSelf.size()) {
            throw new IllegalArgumentException("rank " + call.rank() + " is " + toSelf.size()
                    + " of its own destinations but " + fromSelf.size() + " of its own sources");
        }
        for (int i = 0; i < toSelf.size(); i++) {
            steps.move(toSelf.get(i), fromSelf.get(i));
        }
    }
}
