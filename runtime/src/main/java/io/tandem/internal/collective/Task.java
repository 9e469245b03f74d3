package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.collectives.internal.Call;
import io.tandem.collectives.internal.Kind;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Chore;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Recorder;
import io.tandem.internal.message.Lane;
import io.tandem.internal.message.Receive;
import io.tandem.internal.message.Send;
import io.tandem.internal.message.Transfer;
import org.jspecify.annotations.Nullable;

/** One step of a collective, and how it is done. */
final class Task implements Transfer.Listener, Chore {
    static final int NOBODY = -1;

    /** A longer copy or reduction goes in pieces, so that the links are served meanwhile. */
    static final long PIECE_BYTES = 256 * 1024;

    enum Action {
        SEND,
        RECEIVE,
        /** Receives the left operand of a reduction. */
        RECEIVE_LEFT,
        RECEIVE_RIGHT,
        COPY,
        REDUCE
    }

    Action action = Action.COPY;

    /** The other rank of a transfer, or {@link #NOBODY}. */
    int peer;

    /** The addresses that it reads and writes. Only a local reduction has a second operand. */
    long operand;

    long second;
    long result;
    long length;

    /** How many of the call's transfers, from the first on, must have ended before this starts. */
    int awaited;

    /** And how many of the steps just before it. */
    int awaitedLatest;

    boolean underWay;

    /** Whether it is a send that a {@link Sprint} has begun. */
    boolean leaving;

    private final Execution execution;
    private @Nullable Send send;
    private @Nullable Receive receive;
    private @Nullable ReducingTarget reducing;
    private long doneBytes;

    Task(Execution execution) {
        this.execution = execution;
    }

    void start() {
        underWay = true;
        if (action == Action.SEND) {
            startSend();
        } else if (peer != NOBODY) {
            startReceive();
        } else {
            startLocal();
        }
    }

    boolean holdsBackTheNext() {
        return underWay && peer == NOBODY;
    }

    @Override
    public Operation owner() {
        return execution.call();
    }

    @Override
    public void transferEnded(Transfer transfer) {
        Failure failure = transfer.failure();
        if (failure == null) {
            if (transfer instanceof Receive done) {
                execution.received(done.messageSignature());
            }
            succeeded();
            return;
        }
        if (transfer instanceof Receive failed && failed.isMismatched()) {
            mismatched(failed);
        } else {
            execution.abandon(failure, true);
        }
        ended();
    }

    /** Does the next piece of a copy or a local reduction. */
    @Override
    public boolean step() {
        long element = action == Action.COPY ? 1 : execution.call().shape.elementBytes;
        long piece = Math.min(length - doneBytes, Math.ceilDiv(PIECE_BYTES, element) * element);
        if (action == Action.COPY) {
            execution.copy(operand + doneBytes, result + doneBytes, piece);
        } else {
            execution.reduce(operand + doneBytes, second + doneBytes, result + doneBytes, piece);
        }
        doneBytes += piece;
        if (doneBytes < length) {
            return false;
        }
        Recorder.Recording recording = owner().recording();
        if (recording != null) {
            recording.moveEnds(0);
        }
        succeeded();
        return true;
    }

    /** While it is under way: returns the ranks whose calls it is waiting for. */
    Needs needs() {
        Transfer transfer = transfer();
        return transfer == null ? Needs.NOBODY : transfer.needs();
    }

    /** While it is under way: ends it early, if it can be stopped. */
    void withdraw(Failure why) {
        if (action == Action.SEND) {
            // The peer may accept the offer before it hears from the rank that failed, and must know why no data comes.
            AbandonProtocol.tell(execution.team, peer, execution.tag(), why);
        }
        Transfer transfer = transfer();
        if (transfer != null) {
            transfer.withdraw(why);
        }
    }

    private @Nullable Transfer transfer() {
        return action == Action.SEND ? send : peer == NOBODY ? null : receive;
    }

    private void startSend() {
        Team team = execution.team;
        MemorySpan memory = execution.memoryAt(operand);
        long offset = execution.offsetAt(operand);
        long signature = execution.signatureFrom(operand);
        Lane.Passage passage = leaving ? Lane.Passage.LEAVING : Lane.Passage.REFUSED;
        if (!leaving && !memory.mayVanish()) {
            passage =
                    team.office().lane().send(team.channel(), peer, execution.tag(), signature, memory, offset, length);
        }
        leaving = false;
        if (passage == Lane.Passage.GONE) {
            ended();
            return;
        }
        if (send == null) {
            send = new Send(team.office(), team.channel(), this);
        }
        send.leaving = passage == Lane.Passage.LEAVING;
        send.beginStep(memory, offset, length, peer, execution.tag(), signature);
    }

    private void startReceive() {
        if (receive == null || reducing == null) {
            receive = new Receive(execution.team.office(), execution.team.channel(), this);
            reducing = new ReducingTarget(execution);
        }
        boolean plain = action == Action.RECEIVE;
        receive.beginStep(
                plain
                        ? execution.memoryAt(result)
                        : reducing.aim(operand, result, length, action == Action.RECEIVE_LEFT),
                plain ? execution.offsetAt(result) : 0,
                length,
                peer,
                execution.tag(),
                execution.signatureInto(result));
    }

    private void startLocal() {
        doneBytes = 0;
        Recorder.Recording recording = owner().recording();
        if (recording != null) {
            recording.moveBegins();
        }
        if (!step()) {
            execution.team.office().engine().addChore(this);
        }
    }

    private void succeeded() {
        if (action != Action.SEND) {
            execution.filled(result, peer);
        }
        ended();
    }

    private void ended() {
        underWay = false;
        execution.taskEnded();
    }

    private void mismatched(Receive failed) {
        Call shape = execution.call().shape;
        long theirs = failed.messageSignature();
        long ours = execution.signatureInto(result);
        Failure failure = new Failure(
                Reason.MISMATCH,
                Signature.describeMismatch(peer, failed.messageBytes(), theirs, shape.rank, length, ours));
        if (Signature.isSameCall(theirs, ours) && shape.kind.hasBlocks() && shape.kind != Kind.ALLGATHERV) {
            // Nothing is passed on, so the other ranks may still have their results.
            execution.call().noteFailure(failure);
        } else {
            execution.abandon(failure, true);
        }
    }
}
