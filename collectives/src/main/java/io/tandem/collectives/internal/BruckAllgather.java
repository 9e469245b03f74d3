package io.tandem.collectives.internal;

import java.util.List;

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
    public void addSteps(Call call, ScheduleBuilder steps) {
        steps.move(Regions.contribution(call), Regions.from(call, call.rank()));
        for (int held = 1; held < call.size(); held *= 2) {
            int count = Math.min(held, call.size() - held);
            int source = (call.rank() + held) % call.size();
            for (Region run : runs(call, call.rank(), count)) {
                steps.send(Math.floorMod(call.rank() - held, call.size()), run);
            }
            for (Region run : runs(call, source, count)) {
                steps.receive(source, run);
            }
        }
    }

    private static List<Region> runs(Call call, int first, int count) {
        int wrapped = first + count - call.size();
        Region head = Regions.parts(call, Region.Buffer.RECEIVE, first, Math.min(first + count, call.size()));
        return wrapped > 0 ? List.of(head, Regions.parts(call, Region.Buffer.RECEIVE, 0, wrapped)) : List.of(head);
    }
}
