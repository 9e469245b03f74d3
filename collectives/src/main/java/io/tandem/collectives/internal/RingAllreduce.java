package io.tandem.collectives.internal;

/**
 * Each of p pieces goes round the ring once to be reduced and once more to be shared. Pieces start at different ranks,
 * so the operation must be commutative. Any number of ranks suits it, and it needs no scratch and no copy.
 *
 * <p>Cost: 2(p - 1) α + 2nβ + nγ.
 */
final class RingAllreduce implements Algorithm {
    @Override
    public String name() {
        return "ring";
    }

    @Override
    public boolean serves(Call call) {
        return call.commutative();
    }

    @Override
    public void addSteps(Call call, ScheduleBuilder steps) {
        Region input = Regions.input(call);
        Region result = Regions.output(call);
        if (call.size() == 1) {
            steps.move(input, result);
        }
        int next = (call.rank() + 1) % call.size();
        int previous = Math.floorMod(call.rank() - 1, call.size());
        Region latest = piece(call, input, call.rank());
        for (int round = 1; round <= 2 * (call.size() - 1); round++) {
            steps.send(next, latest);
            latest = piece(call, result, call.rank() - round);
            if (round < call.size()) {
                steps.receiveReduce(previous, piece(call, input, call.rank() - round), latest, true);
            } else {
                steps.receive(previous, latest);
            }
        }
    }

    private static Region piece(Call call, Region vector, int position) {
        int index = Math.floorMod(position, call.size());
        return Regions.pieces(call, vector, call.size(), index, index + 1);
    }
}
