package io.tandem.internal.message;

import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Needs;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Recorder;
import io.tandem.transport.internal.Bytes;
import org.jspecify.annotations.Nullable;

/** The sending side of a message. It chooses the protocol: eager if it can, and otherwise rendezvous. */
public final class Send extends Transfer {
    boolean synchronous;
    boolean blocking;

    /** Whether the {@link Lane} has put its frame on the link already. */
    public boolean leaving;
    /** Whether it is waiting for the receiver to answer its offer. */
    boolean offered;

    OneCopyProtocol.@Nullable Push push;

    public Send(PostOffice office, Channel channel, @Nullable Listener listener) {
        super(office, channel, listener);
        blocking = listener != null;
    }

    @Override
    protected void begin() {
        beginFirstPart();
        peerRank = channel.context().group().worldRank(member);
        Peer peer = peer();
        if (leaving) {
            leaving = false;
            peer.outbox().afterFlush(this);
            return;
        }
        boolean eager = !synchronous && office.eager().canSend(peer, data, length);
        Failure revocation = channel.mailbox().revocation;
        if (revocation != null || peer.isClosed()) {
            failPart(revocation != null ? revocation : peer.closedFailure());
            return;
        }
        if (eager && data instanceof Perishable guarded) {
            Bytes copy = guarded.rescue(offset, (int) length);
            if (Perishable.hasPerished(guarded)) {
                endPart();
                return;
            }
            data = copy;
            offset = 0;
        }
        if (peerRank == engine.rank()) {
            office.closedPeers().sendingToSelf();
        }
        Recorder.Recording recording = ownersRecording();
        if (recording != null) {
            recording.sent(peerRank, channel.address(member, tag), length);
        }
        if (eager) {
            startMoving();
            office.eager().send(peer, this);
        } else {
            office.rendezvous().offer(peer, this);
        }
    }

    @Override
    public void departed(boolean delivered) {
        if (!delivered) {
            noteFailure(peer().closedFailure());
        }
        endPart();
    }

    @Override
    public void withdraw(Failure reason) {
        if (offered) {
            office.rendezvous().withdraw(this, reason);
        }
    }

    @Override
    protected boolean outlivesClose() {
        return true;
    }

    @Override
    public Needs needs() {
        return offered ? Needs.rank(peerRank) : Needs.NOBODY;
    }

    @Override
    protected String kind() {
        return (blocking ? "" : "i") + (synchronous ? "ssend" : "send");
    }

    @Override
    public String toString() {
        return kind() + " to " + Channel.describe(member, tag) + " on " + channel.context();
    }
}
