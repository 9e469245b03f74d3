package io.tandem.internal.message;

import io.tandem.Group;
import io.tandem.PointToPoint;
import io.tandem.TandemException.Reason;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;

/**
 * Fails the receives and probes that closed peers leave without hope. One for any source has hope while the rank may
 * still send to itself, so it fails only when a thread waits for it. That review is a frame which the rank sends to
 * itself, and so comes after its earlier messages to itself.
 */
final class ClosedPeers implements Protocol {
    private static final Failure ALL_CLOSED =
            new Failure(Reason.PEER_CLOSED, "every other rank has closed its session");

    private final Engine engine;
    private final PostOffice office;
    private long sentToSelf;
    private volatile boolean anyClosed;

    ClosedPeers(Engine engine, PostOffice office) {
        this.engine = engine;
        this.office = office;
    }

    /** Makes the reviews that are under way start again, behind this message. */
    void sendingToSelf() {
        sentToSelf++;
    }

    /** A thread is about to wait for a message from any source. Safe from any thread. */
    void wildcardAwaited() {
        if (anyClosed) {
            Errand.start(engine, this::requestReview);
        }
    }

    @Override
    public void peerClosed(Peer peer) {
        anyClosed = true;
        for (Channel channel : office.channels()) {
            failWaiters(channel.mailbox(), peer.rank(), peer.closedFailure());
        }
        requestReview();
    }

    @Override
    public void end(Peer self, Frame review, Header header, int payloadBytes) {
        if (header.first != sentToSelf) {
            requestReview();
            return;
        }
        for (Channel channel : office.channels()) {
            if (channel.mailbox().isInUse() && allOthersClosed(channel.context().group())) {
                failWaiters(channel.mailbox(), PointToPoint.ANY_SOURCE, ALL_CLOSED);
            }
        }
    }

    private void requestReview() {
        engine.peer(engine.rank()).outbox().signal(Frame.REVIEW.type(), sentToSelf, 0, 0, null);
    }

    private boolean allOthersClosed(Group group) {
        for (int member = 0; member < group.size(); member++) {
            int rank = group.worldRank(member);
            if (rank != engine.rank() && !engine.peer(rank).isClosed()) {
                return false;
            }
        }
        return group.size() > 1;
    }

    private static void failWaiters(Mailbox mailbox, int source, Failure failure) {
        if (!mailbox.isInUse()) {
            return;
        }
        for (Receive receive : mailbox.posted.all()) {
            if (receive.worldSource() == source && (source != PointToPoint.ANY_SOURCE || receive.awaited)) {
                receive.withdraw(failure);
            }
        }
        for (Probe probe : mailbox.probes.all()) {
            if (probe.worldSource == source) {
                probe.withdraw(failure);
            }
        }
    }
}
