package io.tandem.internal.engine;

import io.tandem.TandemException.Reason;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Another rank as this one sees it. Hands each frame from it to the protocol that serves its kind. */
public final class Peer implements Receiver {
    /** A peer only ever moves down this list. */
    enum State {
        KNOWN,
        CONNECTING,
        UP,
        /** It has said goodbye, and finishes the transfers under way. */
        CLOSED,
        /** Its link has ended since. */
        GONE,
        /** It was declared dead, and its link has ended. */
        FAILED
    }

    private final Engine engine;
    private final int rank;
    private final Outbox outbox;
    private final Sink sink = new Sink();
    private final Tally tally = new Tally();
    private final List<Chore> awaitingGoodbye = new ArrayList<>();
    private final AtomicInteger communicators = new AtomicInteger();
    private Link link;
    private State state;
    private boolean closed;
    private boolean declaredDead;
    private boolean heeded = true;
    private String refusal = "";

    Peer(Engine engine, int rank, Link link, State state) {
        this.engine = engine;
        this.rank = rank;
        this.link = link;
        this.state = state;
        this.outbox = new Outbox(engine, this, link);
    }

    /** Returns its number among the {@link Peers}. */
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

    /** Returns whether it will start nothing more, because it has said goodbye or its link has ended. */
    public boolean isClosed() {
        return closed;
    }

    /** Returns whether its link has ended. */
    public boolean isGone() {
        return state == State.GONE || state == State.FAILED;
    }

    /** Returns whether it has been declared dead. Its link ends soon after. */
    public boolean hasFailed() {
        return declaredDead;
    }

    public boolean hasLink() {
        return !(link instanceof NoLink);
    }

    public boolean isForeign() {
        return rank >= engine.size();
    }

    /** Notes that a communicator with this peer in it has been made or closed. Safe from any thread. */
    public void countCommunicators(int change) {
        communicators.addAndGet(change);
    }

    /** Returns the failure of an operation that needs this peer, once it is closed. */
    public Failure closedFailure() {
        return declaredDead
                ? new Failure(Reason.PEER_FAILED, (isForeign() ? "" : "world ") + this + " has failed")
                : new Failure(Reason.PEER_CLOSED, this + " has closed its session" + refusal);
    }

    /** Asks for a link, unless that has been done. Only a link shows that a peer has closed. */
    public void connect() {
        if (state == State.KNOWN) {
            state = State.CONNECTING;
            engine.peers().activate(this);
            engine.peers().linker().call(rank);
        }
    }

    State state() {
        return state;
    }

    /** Returns whether its death concerns this rank: it is of this job, or shares a communicator with this rank. */
    boolean matters() {
        return !isForeign() || communicators.get() > 0;
    }

    void linkUp(Link made) {
        State before = state;
        if (!engine.isRunning() || (before != State.KNOWN && before != State.CONNECTING)) {
            engine.network().drop(rank);
            return;
        }
        state = State.UP;
        link = made;
        outbox.use(made);
        if (before == State.KNOWN) {
            engine.peers().activate(this);
        }
        engine.peers().settled();
    }

    /** A rank stops listening when it closes. If it has died instead, a job that does not survive hears of that too. */
    void refused(String cause) {
        if (engine.survives()) {
            engine.deaths().suspect(this, cause);
        } else if (state == State.CONNECTING && engine.isRunning()) {
            refusal = ", or its port is blocked: " + cause;
            end();
        }
    }

    void markFailed() {
        declaredDead = true;
    }

    /** Takes no more frames from it. Returns whether there is still a link to be ended. */
    boolean shutOut() {
        heeded = false;
        sink.discard();
        boolean linked = hasLink();
        link = engine.peers().noLink();
        if (!linked && !isGone()) {
            end();
        }
        return linked;
    }

    void resumeAfterGoodbye(Chore chore) {
        awaitingGoodbye.add(chore);
    }

    @Override
    public Sink beginFrame(Header header, int payloadBytes) {
        try {
            Frame frame = Frame.of(header);
            if (frame != Frame.GOODBYE && heeded && engine.isRunning()) {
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
        if (!heeded || !engine.isRunning()) {
            return;
        }
        if (frame == Frame.GOODBYE) {
            state = State.CLOSED;
            close();
        } else {
            try {
                engine.protocolOf(frame).end(this, frame, header, payloadBytes);
            } catch (RuntimeException e) {
                throw unhandled(header, payloadBytes, e);
            }
        }
    }

    @Override
    public void linkEnded(String cause) {
        sink.discard();
        if (!engine.isRunning() || isGone()) {
            return;
        }
        if (!closed) {
            engine.deaths().suspect(this, cause);
        }
        if (closed || declaredDead) {
            end();
        }
    }

    @Override
    public String toString() {
        return engine.nameOf(rank);
    }

    private void close() {
        closed = true;
        awaitingGoodbye.forEach(engine::addChore);
        awaitingGoodbye.clear();
        engine.protocols().forEach(protocol -> protocol.peerClosed(this));
    }

    private void end() {
        state = declaredDead ? State.FAILED : State.GONE;
        link = engine.peers().noLink();
        if (!closed) {
            close();
        }
        outbox.end();
        engine.protocols().forEach(protocol -> protocol.peerGone(this));
        engine.peers().settled();
    }

    private IllegalStateException unhandled(Header header, int payloadBytes, RuntimeException cause) {
        return new IllegalStateException(
                "%s sent a frame that cannot be handled (type %#x, fields %d, %d and %d, %d bytes): %s"
                        .formatted(this, header.type, header.first, header.second, header.third, payloadBytes, cause),
                cause);
    }
}
