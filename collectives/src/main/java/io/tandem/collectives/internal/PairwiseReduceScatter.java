package io.tandem.collectives.internal;

/**
 * In round k each rank sends the rank k ahead its part, and puts the part from the rank k behind on the left of what it
 * has. Ranks reached by wrapping round belong on the right, so unless the operation is commutative they are combined
 * apart and joined at the end.
 *
 * <p>Cost: (p - 1) α + nβ + nγ.
 */
final class PairwiseReduceScatter implements Algorithm {
    @Override
    public String name() {
        return "pairwise";
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Region[] parts = parts(call);
        Region own = parts[call.rank()];
        Region result = Regions.output(call).slice(0, own.length());
        // In place, the result's memory holds other ranks' parts until they have been sent.
        Region work = call.inPlace() && own.offset() > 0 ? steps.scratch(own.length()) : result;
        boolean higherApart = !call.commutative() && call.rank() < call.size() - 1;
        Region higher = steps.scratch(higherApart ? own.length() : 0);

        Region current = own;
        for (int distance = 1; distance < call.size(); distance++) {
            int destination = (call.rank() + distance) % call.size();
            int source = Math.floorMod(call.rank() - distance, call.size());
            steps.send(destination, parts[destination]);
            if (source < call.rank() || !higherApart) {
                steps.receiveReduce(source, current, work, true);
                current = work;
            } else if (source == call.size() - 1) {
                steps.receive(source, higher);
            } else {
                steps.receiveReduce(source, higher, higher, true);
            }
        }
        if (higherApart) {
            steps.reduce(current, higher, work);
            current = work;
        }
        steps.move(current, result);
    }

    private static Region[] parts(Call call) {
        Region[] parts = new Region[call.size()];
        long offset = 0;
        for (int rank = 0; rank < parts.length; rank++) {
            long end = offset + call.receiveBlocks().get(rank);
            parts[rank] = Regions.input(call).slice(offset, end);
            offset = end;
        }
        return parts;
    }
}
