package io.tandem.ucx.internal;

import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import io.tandem.transport.internal.host.Fabric;
import io.tandem.transport.internal.tcp.TcpLink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A link that carries frames on its socket until its {@link Changeover}, and through UCX from then on. To end it, a rank says
 * END through UCX, and the other answers by closing the socket.
 */
final class UcxLink implements Fabric.Lift, Receiver {
    /** Bounds a poll, so that one busy peer cannot starve the others. */
    private static final int FRAMES_PER_POLL = 64;

    /** Other peers may keep the worker busy for ever. */
    private static final int MOST_ROUNDS_TO_DRAIN = 4096;

    final int peer;
    final Worker worker;

    private final UcxFabric fabric;
    private final TcpLink socket;
    private final Runnable whenQuiet;
    private final Inbound inbound;
    private final Changeover changeover;
    private final ArrayDeque<Note> notes = new ArrayDeque<>();
    private final Sink noteSink = new Sink();
    private byte[] notePayload = new byte[0];
    private @Nullable Receiver receiver;

    /** The connection's, once this end has switched. */
    private @Nullable Outbound way;

    /** The connection's, which outlast it until they have been failed. */
    private @Nullable Copies copies;

    private boolean socketIsUnflushed;
    private boolean released;
    private @Nullable String endCause;

    UcxLink(UcxFabric fabric, Worker worker, int peer, TcpLink socket, Runnable whenQuiet) {
        this.fabric = fabric;
        this.worker = worker;
        this.peer = peer;
        this.socket = socket;
        this.whenQuiet = whenQuiet;
        this.inbound = new Inbound(worker, fabric.staging, peer);
        this.changeover = new Changeover(fabric, worker, peer, this::say);
    }

    void begin(@Nullable String obstacle) {
        socket.listen(this);
        changeover.begin(obstacle);
    }

    @Override
    public int eagerBytes() {
        return Staging.PAYLOAD_BYTES;
    }

    @Override
    public int fragmentBytes(Payload data) {
        return Staging.PAYLOAD_BYTES;
    }

    @Override
    public boolean gainsFromBatching() {
        return true;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        return way != null
                ? way.offer(header, data, offset, length)
                : !released && socket.offer(header, data, offset, length);
    }

    @Override
    public boolean flush() {
        if (way == null || socketIsUnflushed) {
            socketIsUnflushed = !socket.flush();
        }
        return (way != null ? way.flush() : !released) && !socketIsUnflushed;
    }

    @Override
    public @Nullable Header peek(int looks) {
        if (endCause != null || released) {
            return Header.OBSTACLE;
        }
        Header header = changeover.peerHasSwitched ? awaitFrame(looks) : peekAtSocket(looks);
        return header != null && header.type == Header.OF_FABRIC ? Header.OBSTACLE : header;
    }

    @Override
    public boolean take(Payload into, long offset) {
        if (!changeover.peerHasSwitched) {
            return socket.take(into, offset);
        }
        inbound.take(into, offset);
        return true;
    }

    @Override
    public @Nullable PeerMemory peerMemory() {
        return way != null || changeover.peerHasSwitched ? copies : null;
    }

    @Override
    public void listen(Receiver receiver) {
        this.receiver = receiver;
    }

    @Override
    public void shutDownOutput() {
        changeover.shutDown = true;
        if (changeover.switching && !released) {
            say(Note.of(Note.Kind.END));
        } else {
            socket.shutDownOutput();
        }
    }

    @Override
    public boolean isFabric() {
        return true;
    }

    /** Users see this, as the name of the link. */
    @Override
    public String toString() {
        return changeover.switching ? "UCX" : "TCP";
    }

    @Override
    public Sink beginFrame(Header header, int payloadBytes) {
        if (header.type != Header.OF_FABRIC) {
            return Objects.requireNonNull(receiver).beginFrame(header, payloadBytes);
        }
        notePayload = new byte[payloadBytes];
        noteSink.aim(Bytes.of(notePayload), 0, payloadBytes);
        return noteSink;
    }

    @Override
    public void endFrame(Header header, int payloadBytes) {
        if (header.type != Header.OF_FABRIC) {
            Objects.requireNonNull(receiver).endFrame(header, payloadBytes);
        } else if (!released) {
            hear(header, notePayload);
        }
    }

    /** The socket has ended. The next poll ends the link, after the frames that UCX still holds. */
    @Override
    public void linkEnded(String cause) {
        if (endCause == null) {
            endCause = cause;
        }
    }

    /** Before anyone listens: reads the notes on the socket. Returns whether there is a point in waiting for more. */
    boolean negotiate() {
        Header header = null;
        while (!changeover.peerHasSwitched && (header = socket.peek(0)) != null && header.type == Header.OF_FABRIC) {
            byte[] payload = new byte[header.length];
            socket.take(Bytes.of(payload), 0);
            hear(header, payload);
        }
        attend();
        boolean wentAhead = !changeover.peerHasSwitched && header != null;
        return !wentAhead && changeover.fault == null && !(hasMoved() && isIdle());
    }

    boolean hasMoved() {
        return way != null && changeover.peerHasSwitched;
    }

    /** Returns why it has not moved, which is nothing if the peer has made no offer or has ended. */
    String obstacle() {
        return Header.OBSTACLE.equals(socket.peek(0)) ? "" : changeover.obstacle();
    }

    /** Returns whether it waits for nothing but the peer's next frame. */
    boolean isIdle() {
        Connection connection = changeover.connection;
        return notes.isEmpty()
                && !socketIsUnflushed
                && !inbound.isBusy()
                && endCause == null
                && (changeover.fault == null || !changeover.isPastReturn())
                && (connection == null || connection.isIdle());
    }

    /** Delivers some of the frames that UCX has brought, and returns how many. */
    int deliver() {
        int count = 0;
        // The frames that follow HELLO must wait for those that came before them on the socket.
        while (count < FRAMES_PER_POLL
                && !released
                && (!changeover.heardHello || (changeover.peerHasSwitched && receiver != null))
                && inbound.next() != null) {
            inbound.deliver(this);
            count++;
            if (!inbound.isBusy()) {
                break;
            }
        }
        return count;
    }

    /** Does whatever is due, and returns how much that was. */
    int attend() {
        if (endCause != null && receiver != null) {
            end(endCause, receiver);
            return 1;
        }
        int work = deliver() + sendNotes();
        Connection connection = changeover.connection;
        work += connection == null ? 0 : connection.advance();
        if (changeover.fault == null) {
            changeover.noteFault(
                    connection != null && connection.endpoint.hasFailed()
                            ? connection.endpoint.describeFailure()
                            : inbound.fault());
        } else if (!changeover.isPastReturn()) {
            changeover.disconnect();
        } else if (changeover.isGraceOver()) {
            linkEnded(changeover.fault);
        }
        return work;
    }

    /** Lets go of all that it has of UCX. */
    void release() {
        if (!released) {
            released = true;
            way = null;
            changeover.disconnect();
            inbound.close();
        }
    }

    private @Nullable Header awaitFrame(int looks) {
        Header header = inbound.next();
        for (int left = looks; header == null && left >= 0; left--) {
            header = worker.progress() > 0 ? inbound.next() : null;
        }
        return header;
    }

    /** A pair that only ever uses the lane must still move over. */
    private @Nullable Header peekAtSocket(int looks) {
        return changeover.connection != null && !changeover.heardHello && awaitFrame(0) != null
                ? Header.OBSTACLE
                : socket.peek(looks);
    }

    private void hear(Header header, byte[] payload) {
        try {
            switch (Note.kindOf(header)) {
                case OFFER -> {
                    changeover.hearOffer(header.second, payload);
                    copies = changeover.connection == null ? null : changeover.connection.copies;
                }
                case REFUSAL -> changeover.noteFault("there, " + new String(payload, StandardCharsets.UTF_8));
                case HELLO -> changeover.heardHello = true;
                case SWITCH -> {
                    changeover.peerHasSwitched = true;
                    whenQuiet.run();
                }
                case KEY_WANTED -> connection().giveKey(header);
                case KEY -> connection().takeKey(header, ByteBuffer.wrap(payload));
                case DATA_WANTED -> connection().giveData(header);
                case END -> linkEnded("it closed the connection");
            }
        } catch (IOException e) {
            changeover.noteFault(e.getMessage());
        }
        changeover.switchIfProven();
    }

    private Connection connection() throws IOException {
        if (changeover.connection == null) {
            throw new IOException("it asked for memory, but this rank has no connection to it through UCX");
        }
        return changeover.connection;
    }

    private void say(Note note) {
        notes.add(note);
        sendNotes();
    }

    private int sendNotes() {
        int count = 0;
        for (Note note = notes.peek();
                note != null && offer(note.header(), note.payload(), 0, note.length());
                note = notes.peek()) {
            count++;
            if (Note.kindOf(notes.remove().header()) == Note.Kind.SWITCH) {
                socketIsUnflushed = true;
                way = Objects.requireNonNull(changeover.connection).outbound;
            }
        }
        if (count > 0 || socketIsUnflushed) {
            flush();
        }
        return count;
    }

    private void end(String cause, Receiver last) {
        for (int round = 0; round < MOST_ROUNDS_TO_DRAIN && worker.progress() + deliver() > 0; round++) {}
        release();
        socket.close();
        fabric.forget(this);
        last.linkEnded(cause);
        if (copies != null) {
            copies.failAll();
        }
    }
}
