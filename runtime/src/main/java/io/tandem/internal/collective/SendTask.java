package io.tandem.internal.collective;

import io.tandem.collectives.internal.Region;
import io.tandem.collectives.internal.Step;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.message.Send;
import io.tandem.internal.message.Transfer;

/** Sends a region to a peer. */
final class SendTask extends Task implements Transfer.Listener {
    private final int peer;
    private final Region from;
    private final Send send;
    private boolean underWay;

    SendTask(Execution execution, Step.Send step) {
        super(execution);
        this.peer = step.peer();
        this.from = step.from();
        this.send = new Send(execution.team().office(), execution.team().channel(), this);
    }

    @Override
    void perform() {
        underWay = true;
        send.beginStep(
                execution.memoryOf(from), from.offset(), from.length(), peer, execution.tag(), execution.signature());
    }

    @Override
    public void transferEnded(Transfer transfer) {
        underWay = false;
        Failure failure = send.failure();
        if (failure != null) {
            execution.abandon(failure, true);
        }
        ended(failure == null);
    }

    @Override
    Needs needs() {
        return send.needs();
    }

    @Override
    void withdraw(Failure why) {
        if (underWay) {
            // The peer may accept the offer before it hears from the rank that failed, and must know why no data comes.
            AbandonProtocol.tell(execution.team(), peer, execution.tag(), why);
            send.withdraw(why);
        }
    }
}
