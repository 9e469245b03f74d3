package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.Status;
import io.tandem.TandemException;
import io.tandem.TandemException.Reason;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Recorder;
import org.jspecify.annotations.Nullable;

/** The receiving side of a message. It takes one that has arrived, or waits in the mailbox for one. */
public final class Receive extends Transfer {
    static final Status FROM_NOBODY = new Status(PointToPoint.NULL_RANK, PointToPoint.ANY_TAG, 0, false);
    private static final Status CANCELLED = new Status(PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, 0, true);

    final MatchQueue.Place<Receive> place = new MatchQueue.Place<>(this);

    boolean blocking;
    /** The message that a matched probe has set aside for this receive. */
    @Nullable
    Arrival claimed;
    /** How much of the message goes into the buffer, and how much of that has yet to come. */
    long acceptedBytes;

    long missingBytes;
    OneCopyProtocol.@Nullable Pull pull;
    volatile boolean awaited;

    private boolean matched;
    private boolean cancelled;
    private boolean failureShown;
    private int messageTag;
    private long messageBytes;
    private long messageSignature;
    private @Nullable Status laneStatus;
    private Status lastStatus = Status.EMPTY;

    public Receive(PostOffice office, Channel channel, @Nullable Listener listener) {
        super(office, channel, listener);
    }

    @Override
    protected void begin() {
        beginFirstPart();
        matched = false;
        cancelled = false;
        Arrival arrival = claimed;
        claimed = null;
        if (arrival != null) {
            office.deliverClaimed(arrival, this);
        } else {
            office.post(this);
        }
    }

    @Override
    protected boolean sprint() {
        laneStatus = office.lane().receive(channel, member, tag, signature, data);
        return laneStatus != null;
    }

    /** Meets a message's envelope, and decides how much of it to take. */
    void match(int source, int tag, long signature, long bytes) {
        if (member == PointToPoint.ANY_SOURCE && engine.survives()) {
            snag(null);
        }
        matched = true;
        peerRank = source;
        messageTag = tag;
        messageBytes = bytes;
        messageSignature = signature;
        acceptedBytes = Math.min(bytes, length);
        if (isMismatched()) {
            acceptedBytes = 0;
            noteFailure(new Failure(Reason.MISMATCH, "the message belongs to a different call"));
        } else if (!TypeBits.fit(signature, this.signature)) {
            acceptedBytes = 0;
            noteFailure(new Failure(
                    Reason.MISMATCH,
                    TypeBits.describeMisfit(
                            matchedMember(), signature, channel.context().rank(), this.signature)));
        } else if (bytes > length) {
            noteFailure(new Failure(
                    Reason.TRUNCATED,
                    "rank %d sent %d bytes with tag %d, but the buffer holds only %d"
                            .formatted(matchedMember(), bytes, tag, length)));
        }
        missingBytes = acceptedBytes;
        Recorder.Recording recording = ownersRecording();
        if (recording != null) {
            recording.matched(source, channel.ownAddress(tag), bytes);
            startMoving();
        }
    }

    @Override
    long movedBytes() {
        return acceptedBytes;
    }

    /** Returns whether a collective's step has met a message of another size or another call. */
    public boolean isMismatched() {
        return matched && isStep() && (messageBytes != length || !TypeBits.agree(messageSignature, signature));
    }

    /** Returns the size of the message that was matched. */
    public long messageBytes() {
        return messageBytes;
    }

    /** Returns the signature of the message that was matched. */
    public long messageSignature() {
        return messageSignature;
    }

    int worldSource() {
        return member == PointToPoint.ANY_SOURCE
                ? member
                : channel.context().group().worldRank(member);
    }

    /** A receive waits only for its last answer to leave. It has its data by then, so the sender may well be gone. */
    @Override
    public void departed(boolean delivered) {
        endPart();
    }

    @Override
    public void withdraw(Failure reason) {
        if (place.isQueued()) {
            channel.mailbox().posted.remove(place);
            failPart(reason);
        }
    }

    /** For a wildcard, whose message a dead rank may have been about to send. One that has a request stays pending. */
    void hearOfDeath(Failure death) {
        if (blocking) {
            withdraw(death);
        } else {
            snag(new Failure(
                    death.reason(), death.text() + ". The receive is still pending; call failedRanks() to wait on"));
        }
    }

    @Override
    protected void giveUp(Failure reason) {
        withdraw(reason);
    }

    @Override
    protected boolean waitsForAnySource() {
        return member == PointToPoint.ANY_SOURCE;
    }

    @Override
    protected void aboutToWait() {
        if (waitsForAnySource()) {
            awaited = true;
            office.closedPeers().wildcardAwaited();
        }
    }

    @Override
    public boolean cancel() {
        if (!isDone()) {
            Errand.run(engine, () -> {
                if (place.isQueued()) {
                    channel.mailbox().posted.remove(place);
                    cancelled = true;
                    endPart();
                }
            });
        }
        return isDone() && cancelIfSenderClosed();
    }

    /** A program that cancels a spare receive must not fail merely because the peer was quicker to close. */
    private synchronized boolean cancelIfSenderClosed() {
        Failure failure = failure();
        if (failure != null
                && (failure.reason() == Reason.PEER_CLOSED || failure.reason() == Reason.PEER_FAILED)
                && !matched
                && !failureShown) {
            forgetFailure();
            cancelled = true;
        }
        return cancelled;
    }

    @Override
    protected TandemException exceptionFor(Failure cause) {
        failureShown = true;
        return super.exceptionFor(cause);
    }

    @Override
    protected Status outcome() {
        if (laneStatus != null) {
            return laneStatus;
        }
        if (member == PointToPoint.NULL_RANK) {
            return FROM_NOBODY;
        }
        if (!matched) {
            return cancelled ? CANCELLED : Status.EMPTY;
        }
        int source = matchedMember();
        Status last = lastStatus;
        if (last.source() != source || last.tag() != messageTag || last.bytes() != messageBytes) {
            last = new Status(source, messageTag, messageBytes, false);
            lastStatus = last;
        }
        return last;
    }

    private int matchedMember() {
        return member == PointToPoint.ANY_SOURCE ? channel.context().group().rankOf(peerRank) : member;
    }

    @Override
    public Needs needs() {
        return place.isQueued() ? channel.context().needsOf(member) : Needs.NOBODY;
    }

    @Override
    protected String kind() {
        return blocking ? "recv" : "irecv";
    }

    @Override
    public String toString() {
        return kind() + " from " + Channel.describe(member, tag) + " on " + channel.context();
    }
}
