package io.tandem.collectives.internal;

/**
 * In round k each rank puts the partial result of the rank 2^k behind on the left of its own, which then covers twice
 * as many ranks. An exclusive scan first moves every vector up one rank, and scans all ranks but the first.
 *
 * <p>Cost: ⌈log p⌉ (α + nβ + nγ), and up to one round more if exclusive.
 */
final class RecursiveDoublingScan implements Algorithm {
    @Override
    public String name() {
        return "recursive-doubling";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        if (call.kind() == Kind.SCAN) {
            scan(call, steps, Regions.input(call), call.rank());
            return;
        }
        boolean sends = call.rank() + 1 < call.size();
        if (sends) {
            steps.send(call.rank() + 1, Regions.input(call));
        }
        if (call.rank() > 0) {
            Region shifted = call.inPlace() && sends ? steps.scratch(call.bytes()) : Regions.output(call);
            steps.receive(call.rank() - 1, shifted);
            scan(call, steps, shifted, call.rank() - 1);
        }
    }

    private static void scan(Call call, ScheduleBuilder steps, Region input, int ranksBehind) {
        int combinations = Integer.SIZE - Integer.numberOfLeadingZeros(ranksBehind);
        PartialResult partial = new PartialResult(steps, input, Regions.output(call), combinations);
        for (int distance = 1; distance < call.size(); distance *= 2) {
            if (call.rank() + distance < call.size()) {
                partial.sendTo(call.rank() + distance);
            }
            if (distance <= ranksBehind) {
                partial.combineWith(call.rank() - distance, true);
            }
        }
        partial.finish();
    }
}
