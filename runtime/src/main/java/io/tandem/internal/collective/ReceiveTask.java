package io.tandem.internal.collective;

import io.tandem.TandemException.Reason;
import io.tandem.collectives.internal.Region;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.message.Receive;
import io.tandem.internal.message.Transfer;
import org.jspecify.annotations.Nullable;

/** Receives a region from a peer, and may reduce it on the way. */
final class ReceiveTask extends Task implements Transfer.Listener {
    private final int peer;
    private final Region into;
    private final @Nullable ReducingTarget reducing;
    private final Receive receive;

    ReceiveTask(Execution execution, int peer, Region into, @Nullable ReducingTarget reducing) {
        super(execution);
        this.peer = peer;
        this.into = into;
        this.reducing = reducing;
        this.receive = new Receive(execution.team().office(), execution.team().channel(), this);
    }

    @Override
    void perform() {
        int tag = execution.tag();
        if (reducing == null) {
            receive.beginStep(execution.memoryOf(into), into.offset(), into.length(), peer, tag, execution.signature());
        } else {
            receive.beginStep(reducing, 0, into.length(), peer, tag, execution.signature());
        }
    }

    @Override
    public void transferEnded(Transfer transfer) {
        Failure failure = receive.failure();
        if (failure != null && receive.isMismatched()) {
            mismatched();
        } else if (failure != null) {
            execution.abandon(failure, true);
        }
        ended(failure == null);
    }

    @Override
    Needs needs() {
        return receive.needs();
    }

    @Override
    void withdraw(Failure why) {
        receive.withdraw(why);
    }

    @Override
    int peerWhoseBlockItFills() {
        return into.buffer() == Region.Buffer.RECEIVE ? peer : NOBODY;
    }

    private void mismatched() {
        long theirs = receive.messageSignature();
        long ours = execution.signature();
        int rank = execution.compiledFor().rank();
        Failure failure = new Failure(
                Reason.MISMATCH,
                Signature.describeMismatch(peer, receive.messageBytes(), theirs, rank, into.length(), ours));
        boolean nothingIsPassedOn = switch (execution.compiledFor().kind()) {
            case GATHERV, SCATTERV, ALLTOALLV, NEIGHBOR_ALLTOALL -> true;
            default -> false;
        };
        if (theirs == ours && nothingIsPassedOn) {
            // The other ranks' results do not depend on this block, so they may still have them.
            execution.call().noteFailure(failure);
        } else {
            execution.abandon(failure, true);
        }
    }
}
