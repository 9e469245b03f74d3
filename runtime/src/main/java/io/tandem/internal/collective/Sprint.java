package io.tandem.internal.collective;

import io.tandem.collectives.internal.Addresses;
import io.tandem.collectives.internal.Steps;
import io.tandem.internal.message.Channel;
import io.tandem.internal.message.Lane;
import io.tandem.transport.internal.Payload;

/**
 * Does a collective's steps in the {@link Lane}, each as the algorithm gives it and to its end, so that nothing is written
 * down. It stops at the first step that the lane refuses, and only counts how far it got: whoever goes on runs the
 * algorithm again, and skips that many. Most small collectives never stop.
 */
final class Sprint implements Steps {
    private final Execution execution;
    private final Scratch scratch;
    private final Channel channel;
    private final Lane lane;
    private final ReducingTarget reducing;

    /** How many steps are done. */
    int done;

    /** Whether the step after those is a send that the lane has begun. */
    boolean leaving;

    /** Whether it stopped only for want of a message, and the engine would have nothing to start before that comes. */
    boolean canWait;

    private int given;
    private boolean patient;
    private boolean stopped;
    private boolean roundOver;

    Sprint(Execution execution, Scratch scratch) {
        this.execution = execution;
        this.scratch = scratch;
        this.channel = execution.team.channel();
        this.lane = execution.team.office().lane();
        this.reducing = new ReducingTarget(execution);
    }

    /** Makes ready for a run of the algorithm, in which receives wait for their messages or do not. */
    void begin(boolean patient) {
        this.patient = patient;
        given = 0;
        stopped = false;
        roundOver = false;
        canWait = false;
    }

    boolean hasStopped() {
        return stopped;
    }

    @Override
    public void send(int peer, long from, long length) {
        if (isDue()) {
            Lane.Passage passage = lane.send(
                    channel,
                    peer,
                    execution.tag(),
                    execution.signatureFrom(from),
                    execution.memoryAt(from),
                    execution.offsetAt(from),
                    length);
            leaving = passage == Lane.Passage.LEAVING;
            count(passage == Lane.Passage.GONE);
        } else {
            canWait &= roundOver;
        }
    }

    @Override
    public void receive(int peer, long into, long length) {
        if (isDue() && receive(peer, into, execution.memoryAt(into), execution.offsetAt(into), length)) {
            execution.filled(into, peer);
        }
    }

    @Override
    public void receiveReduce(int peer, long operand, long result, long length, boolean peerIsLeft) {
        if (isDue()) {
            receive(peer, result, reducing.aim(operand, result, length, peerIsLeft), 0, length);
        }
    }

    @Override
    public void reduce(long left, long right, long result, long length) {
        if (isDue() && count(length <= Task.PIECE_BYTES)) {
            execution.reduce(left, right, result, length);
        }
    }

    @Override
    public void copy(long from, long into, long length) {
        if (isDue() && count(length <= Task.PIECE_BYTES)) {
            execution.copy(from, into, length);
            execution.filled(into, Task.NOBODY);
        }
    }

    @Override
    public void awaitAllBut(int latest) {
        roundOver |= stopped && latest == 0;
    }

    @Override
    public void awaitLatest(int count) {}

    @Override
    public long scratch(long length) {
        return Addresses.block(Addresses.SCRATCH, scratch.reserve(length));
    }

    private boolean receive(int peer, long address, Payload into, long offset, long length) {
        boolean isShort = lane.carries(channel, peer, length);
        boolean received = isShort
                && lane.receive(
                        channel,
                        peer,
                        execution.tag(),
                        execution.signatureInto(address),
                        into,
                        offset,
                        length,
                        patient);
        if (received) {
            execution.received(lane.signature());
        }
        canWait = isShort && !received;
        return count(received);
    }

    /** Returns whether the step that is being given is the next to be done. */
    private boolean isDue() {
        stopped |= execution.isAbandoned();
        return given++ == done && !stopped;
    }

    private boolean count(boolean succeeded) {
        done += succeeded ? 1 : 0;
        stopped = !succeeded;
        return succeeded;
    }
}
