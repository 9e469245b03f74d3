package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.util.ArrayList;
import java.util.List;

/** A rank of the job as this one sees it. Hands each frame from it to the protocol that serves its kind. */
public final class Peer implements Receiver {
    private final Engine engine;
    private final int rank;
    private final Link link;
    private final Outbox outbox;
    private final Sink sink = new Sink();
    private final Tally tally = new Tally();
    private final List<Chore> awaitingGoodbye = new ArrayList<>();
    private boolean closed;
    private boolean gone;

    Peer(Engine engine, int rank, Link link) {
        this.engine = engine;
        this.rank = rank;
        this.link = link;
        this.outbox = new Outbox(engine, link);
    }

    public int rank() {
        return rank;
    }

    public Link link() {
        return link;
    }

    public Outbox outbox() {
        return outbox;
    }

    public Tally tally() {
        return tally;
    }

    /** Returns where the payload of the frame now arriving goes. */
    public Sink sink() {
        return sink;
    }

    /** Returns whether the peer has said goodbye. */
    public boolean isClosed() {
        return closed;
    }

    /** Returns whether the link has ended since. */
    public boolean isGone() {
        return gone;
    }

    /** Returns the failure of an operation that needs this peer, once it is closed. */
    public Failure closedFailure() {
        return new Failure(Reason.PEER_CLOSED, "rank " + rank + " has closed its session");
    }

    void resumeAfterGoodbye(Chore chore) {
        awaitingGoodbye.add(chore);
    }

    @Override
    public Sink beginFrame(Header header, int payloadBytes) {
        try {
            Frame frame = Frame.of(header);
            if (frame != Frame.GOODBYE && engine.isRunning()) {
                engine.protocolOf(frame).begin(this, frame, header, payloadBytes);
            }
            return sink;
        } catch (RuntimeException e) {
            throw unhandled(header, payloadBytes, e);
        }
    }

    @Override
    public void endFrame(Header header, int payloadBytes) {
        sink.discard();
        engine.traffic().add(0, (long) Header.BYTES + payloadBytes);
        engine.standstill().frames++;
        Frame frame = Frame.of(header);
        if (frame == Frame.GOODBYE) {
            tally.hear(header);
        }
        if (!engine.isRunning()) {
            return;
        }
        if (frame == Frame.GOODBYE) {
            closed = true;
            awaitingGoodbye.forEach(engine::addChore);
            awaitingGoodbye.clear();
            engine.peerClosed(this);
        } else {
            try {
                engine.protocolOf(frame).end(this, frame, header, payloadBytes);
            } catch (RuntimeException e) {
                throw unhandled(header, payloadBytes, e);
            }
        }
    }

    private IllegalStateException unhandled(Header header, int payloadBytes, RuntimeException cause) {
        return new IllegalStateException(
                "rank %d sent a frame that cannot be handled (type %#x, fields %d, %d and %d, %d bytes): %s"
                        .formatted(rank, header.type, header.first, header.second, header.third, payloadBytes, cause),
                cause);
    }

    @Override
    public void linkEnded(String cause) {
        sink.discard();
        if (!engine.isRunning()) {
            return;
        }
        if (!closed) {
            engine.linkLost(this, cause);
        } else {
            gone = true;
            outbox.end();
            engine.peerGone(this);
        }
    }
}
