package io.tandem.collectives.internal;

import org.jspecify.annotations.Nullable;

/**
 * A vector that is sent to peers and combined with theirs, round after round. It moves between two scratch regions, so
 * that no receive waits for the send of its own round: two peers that both did so would wait for each other.
 */
final class PartialResult {
    private final ScheduleBuilder steps;
    private final Region result;
    private final @Nullable Region[] spares = new Region[2];
    private int sparesTaken;
    private Region current;
    private boolean beingSent;
    private int combinationsLeft;

    /** Starts from {@code input}, and aims for the last of the combinations to land in {@code result}. */
    PartialResult(ScheduleBuilder steps, Region input, Region result, int combinations) {
        this.steps = steps;
        this.current = input;
        this.result = result;
        this.combinationsLeft = combinations;
    }

    void sendTo(int peer) {
        steps.send(peer, current);
        beingSent = true;
    }

    void combineWith(int peer, boolean peerIsLeft) {
        combinationsLeft--;
        boolean resultIsBusy = beingSent && current.buffer() == result.buffer() && current.offset() == result.offset();
        Region next = combinationsLeft == 0 && !resultIsBusy ? result : nextSpare();
        steps.receiveReduce(peer, current, next, peerIsLeft);
        current = next;
        beingSent = false;
    }

    /** Brings the vector to the result's region, if it is not there yet. */
    void finish() {
        steps.move(current, result);
    }

    private Region nextSpare() {
        int index = sparesTaken++ % spares.length;
        Region spare = spares[index];
        if (spare == null) {
            spare = steps.scratch(result.length());
            spares[index] = spare;
        }
        return spare;
    }
}
