package io.tandem.internal.agreement;

import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Departure;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.message.Context;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One member's call of {@code agree} or {@code shrink}. It is done when the decision has left for all the others. */
final class Agreement extends Operation implements Departure {
    private final AgreementProtocol protocol;
    private final Context context;
    private final String call;
    private final int vote;
    private int @Nullable [] decision;

    /** The decision itself, and each copy of it that has yet to leave. */
    private int awaited = 1;

    Agreement(Engine engine, AgreementProtocol protocol, Context context, String call, int vote) {
        super(engine);
        this.protocol = protocol;
        this.context = context;
        this.call = call;
        this.vote = vote;
    }

    int vote() {
        return vote;
    }

    int[] decision() {
        return Objects.requireNonNull(decision);
    }

    Departure oneMoreToTell() {
        awaited++;
        return this;
    }

    void decided(int[] list) {
        decision = list;
        if (list.length != context.size() || list[context.rank()] == AgreementProtocol.ABSENT) {
            noteFailure(new Failure(Reason.JOB_FAILED, "the other ranks have agreed without this one"));
        } else if (Arrays.stream(list)
                .anyMatch(other -> other != AgreementProtocol.ABSENT && (other < 0) != (vote < 0))) {
            noteFailure(new Failure(Reason.MISMATCH, "some ranks called agree, and others shrink"));
        }
        departed(true);
    }

    @Override
    public void departed(boolean delivered) {
        if (--awaited == 0) {
            finish();
        }
    }

    @Override
    protected void begin() {
        Ballot ballot = protocol.ballotOf(context);
        if (ballot.isUnderWay()) {
            noteFailure(new Failure(Reason.MISMATCH, "another thread is in agree or shrink on that communicator"));
            finish();
        } else {
            ballot.open(this);
        }
    }

    @Override
    protected void giveUp(Failure reason) {
        if (decision == null) {
            protocol.ballotOf(context).giveUp();
            noteFailure(reason);
            finish();
        }
    }

    @Override
    public Needs needs() {
        return decision == null ? protocol.ballotOf(context).needs() : Needs.NOBODY;
    }

    @Override
    protected String kind() {
        return call;
    }

    @Override
    public String toString() {
        return call + " on " + context;
    }
}
