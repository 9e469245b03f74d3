package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.Status;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Operation;
import org.jspecify.annotations.Nullable;

/** Looks for a message without receiving it. A matched probe also claims it, by taking it out of the mailbox. */
final class Probe extends Operation {
    final MatchQueue.Place<Probe> place = new MatchQueue.Place<>(this);
    final Channel channel;
    final int worldSource;
    private final PostOffice office;
    private final int member;
    private final int tag;
    private final boolean claims;
    private final boolean waits;
    private @Nullable Status found;
    private long signature;
    private @Nullable Arrival claimed;

    Probe(PostOffice office, Channel channel, int member, int tag, boolean claims, boolean waits) {
        super(office.engine());
        this.office = office;
        this.channel = channel;
        this.member = member;
        this.worldSource = member == PointToPoint.ANY_SOURCE
                ? member
                : channel.context().group().worldRank(member);
        this.tag = tag;
        this.claims = claims;
        this.waits = waits;
    }

    @Override
    protected void begin() {
        if (!waits) {
            engine.catchUp();
        }
        Arrival arrival = channel.mailbox().early.find(worldSource, tag);
        if (arrival != null) {
            finishWith(arrival);
            return;
        }
        Failure hopeless = office.whyNothingComes(channel, worldSource);
        if (hopeless == null && member == PointToPoint.ANY_SOURCE) {
            hopeless = channel.context().unacknowledgedDeath();
        }
        // A rank that merely looks may do so after its peer has closed.
        if (hopeless != null
                && (waits || hopeless.reason() == Reason.PEER_FAILED || hopeless.reason() == Reason.REVOKED)) {
            noteFailure(hopeless);
        }
        if (waits && hopeless == null) {
            channel.mailbox().probes.add(place, worldSource, tag);
        } else {
            finish();
        }
    }

    /** Describes a matching message that the mailbox holds. */
    void finishWith(Arrival arrival) {
        int source =
                member == PointToPoint.ANY_SOURCE ? channel.context().group().rankOf(arrival.source) : member;
        found = new Status(source, arrival.tag, arrival.bytes, false);
        signature = arrival.signature;
        if (claims) {
            office.claim(channel, arrival);
            claimed = arrival;
        }
        finish();
    }

    /** Stops waiting, and finishes with nothing found. */
    void withdraw(@Nullable Failure reason) {
        if (place.isQueued()) {
            channel.mailbox().probes.remove(place);
            if (reason != null) {
                noteFailure(reason);
            }
            finish();
        }
    }

    @Override
    protected void giveUp(Failure reason) {
        withdraw(reason);
    }

    @Override
    protected void aboutToWait() {
        if (waits && member == PointToPoint.ANY_SOURCE) {
            office.closedPeers().wildcardAwaited();
        }
    }

    @Nullable
    Status found() {
        return found;
    }

    long signature() {
        return signature;
    }

    @Nullable
    Arrival claimed() {
        return claimed;
    }

    @Override
    public Needs needs() {
        return channel.context().needsOf(member);
    }

    @Override
    protected String kind() {
        return (waits ? "" : "i") + (claims ? "mprobe" : "probe");
    }

    @Override
    public String toString() {
        return kind() + " for " + Channel.describe(member, tag) + " on " + channel.context();
    }
}
