package io.tandem.internal.message;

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

    private static final Failure ALL_GONE =
            new Failure(Reason.PEER_FAILED, "every other rank has failed or closed its session");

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
            Failure death = peer.hasFailed() ? channel.context().unacknowledgedDeath() : null;
            if (death != null) {
                alertWildcards(channel.mailbox(), death);
            }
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
            if (hasWildcard(channel.mailbox()) && !watchNextOpen(channel.context())) {
                failWaiters(
                        channel.mailbox(),
                        PointToPoint.ANY_SOURCE,
                        channel.context().failedMembers().length > 0 ? ALL_GONE : ALL_CLOSED);
            }
        }
    }

    private void requestReview() {
        engine.peer(engine.rank()).outbox().signal(Frame.REVIEW.type(), sentToSelf, 0, 0, null);
    }

    /** Returns whether a wildcard has hope. The next member that may be open gets a link, by which to say otherwise. */
    static boolean watchNextOpen(Context context) {
        int others = context.rank() < 0 ? context.size() : context.size() - 1;
        for (int ahead = 1; ahead <= others; ahead++) {
            Peer peer = context.peer((context.rank() + ahead) % context.size());
            if (!peer.isClosed()) {
                peer.connect();
                return true;
            }
        }
        return others == 0;
    }

    private static boolean hasWildcard(Mailbox mailbox) {
        return mailbox.isInUse()
                && (mailbox.posted.all().stream().anyMatch(Receive::waitsForAnySource)
                        || mailbox.probes.all().stream()
                                .anyMatch(probe -> probe.worldSource == PointToPoint.ANY_SOURCE));
    }

    private static void alertWildcards(Mailbox mailbox, Failure death) {
        for (Receive receive : mailbox.posted.all()) {
            if (receive.waitsForAnySource()) {
                receive.hearOfDeath(death);
            }
        }
        for (Probe probe : mailbox.probes.all()) {
            if (probe.worldSource == PointToPoint.ANY_SOURCE) {
                probe.withdraw(death);
            }
        }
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
