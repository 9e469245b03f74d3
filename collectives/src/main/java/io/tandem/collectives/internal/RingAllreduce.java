package io.tandem.collectives.internal;

import static io.tandem.collectives.internal.Addresses.RECEIVE;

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
        return call.commutative;
    }

    @Override
    public void addSteps(Call call, Steps steps) {
        if (call.size == 1) {
            steps.move(call.input(), RECEIVE, call.bytes);
        }
        long latest = call.input() + call.pieceStart(call.rank, call.size);
        long length = pieceLength(call, call.rank);
        for (int round = 1; round <= 2 * (call.size - 1); round++) {
            steps.send(call.ahead(1), latest, length);
            int piece = call.behind(round % call.size);
            long start = call.pieceStart(piece, call.size);
            latest = RECEIVE + start;
            length = pieceLength(call, piece);
            if (round < call.size) {
                steps.receiveReduce(call.behind(1), call.input() + start, latest, length, true);
            } else {
                steps.receive(call.behind(1), latest, length);
            }
            steps.await();
        }
    }

    private static long pieceLength(Call call, int piece) {
        return call.pieceStart(piece + 1, call.size) - call.pieceStart(piece, call.size);
    }
}
