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
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A link that starts on its socket, and moves to UCX once that has carried a message. So a pair whose cards cannot reach
 * each other stays on TCP, and so does one of which only one rank has UCX. Both ends do the same:
 *
 * <pre>
 * socket  OFFER(my number for you) + worker's address  ──►   or REFUSAL + reason
 * UCX     HELLO                                        ──►   once the other's OFFER has come
 * socket  SWITCH                                       ──►   once its HELLO or SWITCH has; later frames go by UCX
 *
 * UCX     KEY_WANTED(address)                          ──►
 *                                                      ◄──   KEY(address, bytes) + pointer, packed key
 * UCX     DATA_WANTED(address, bytes)                  ──►   the other pours them; see {@link Copies}
 * UCX     END                                          ──►   the other answers by closing the socket
 * </pre>
 */
final class UcxLink implements Fabric.Lift, Receiver {
    /** Bounds a poll, so that one busy peer cannot starve the others. */
    private static final int FRAMES_PER_POLL = 64;

    /** Other peers may keep the worker busy for ever. */
    private static final int MOST_ROUNDS_TO_DRAIN = 4096;

    /** An error of UCX usually means that the peer has died or failed, of which its socket or its job has the better report. */
    private static final long GRACE_NS = TimeUnit.SECONDS.toNanos(1);

    final int peer;
    final Worker worker;

    private final UcxFabric fabric;
    private final TcpLink socket;
    private final Runnable whenQuiet;
    private final Inbound inbound;
    private final ArrayDeque<Note> notes = new ArrayDeque<>();
    private final Sink noteSink = new Sink();
    private byte[] notePayload = new byte[0];
    private @Nullable Receiver receiver;
    private @Nullable Endpoint endpoint;
    private @Nullable Outbound outbound;
    private @Nullable Copies copies;

    /** The same as {@link #outbound}, once this end has switched. */
    private @Nullable Outbound way;

    private boolean heardHello;
    private boolean switching;
    private boolean peerHasSwitched;
    private boolean peerHasOffered;
    private boolean socketIsUnflushed;
    private boolean shutDown;
    private boolean released;
    private @Nullable String fault;
    private long faultAtNs;
    private @Nullable String endCause;

    UcxLink(UcxFabric fabric, Worker worker, int peer, TcpLink socket, Runnable whenQuiet) {
        this.fabric = fabric;
        this.worker = worker;
        this.peer = peer;
        this.socket = socket;
        this.whenQuiet = whenQuiet;
        this.inbound = new Inbound(worker, fabric.staging, peer);
    }

    void begin(@Nullable String obstacle) {
        socket.listen(this);
        if (obstacle == null) {
            say(Note.of(Note.Kind.OFFER, peer, 0, worker.address));
        } else {
            refuse(obstacle);
        }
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
        Header header = peerHasSwitched ? awaitFrame(looks) : peekAtSocket(looks);
        return header != null && header.type == Header.OF_FABRIC ? Header.OBSTACLE : header;
    }

    @Override
    public boolean take(Payload into, long offset) {
        if (!peerHasSwitched) {
            return socket.take(into, offset);
        }
        inbound.take(into, offset);
        return true;
    }

    @Override
    public @Nullable PeerMemory peerMemory() {
        return way != null || peerHasSwitched ? copies : null;
    }

    @Override
    public void listen(Receiver receiver) {
        this.receiver = receiver;
    }

    @Override
    public void shutDownOutput() {
        shutDown = true;
        if (switching && !released) {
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
        return switching ? "UCX" : "TCP";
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
        while (!peerHasSwitched && (header = socket.peek(0)) != null && header.type == Header.OF_FABRIC) {
            byte[] payload = new byte[header.length];
            socket.take(Bytes.of(payload), 0);
            hear(header, payload);
        }
        attend();
        boolean wentAhead = !peerHasSwitched && header != null;
        return !wentAhead && fault == null && !(hasMoved() && isIdle());
    }

    boolean hasMoved() {
        return way != null && peerHasSwitched;
    }

    /** Returns why it has not moved, which is nothing if the peer has made no offer or has ended. */
    String obstacle() {
        if ((!peerHasOffered && fault == null) || Header.OBSTACLE.equals(socket.peek(0))) {
            return "";
        }
        return fault != null ? fault : "no message has come through UCX";
    }

    /** Returns whether it waits for nothing but the peer's next frame. */
    boolean isIdle() {
        return notes.isEmpty()
                && !socketIsUnflushed
                && !inbound.isBusy()
                && endCause == null
                && (endpoint == null || !endpoint.hasFailed())
                && (fault == null || !(switching || peerHasSwitched))
                && (outbound == null || outbound.isIdle())
                && (copies == null || copies.isIdle());
    }

    /** Delivers some of the frames that UCX has brought, and returns how many. */
    int deliver() {
        int count = 0;
        // The frames that follow HELLO must wait for those that came before them on the socket.
        while (count < FRAMES_PER_POLL
                && !released
                && (!heardHello || (peerHasSwitched && receiver != null))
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
        work += (outbound == null ? 0 : outbound.reap()) + (copies == null ? 0 : copies.advance());
        if (fault == null) {
            noteFault(endpoint != null && endpoint.hasFailed() ? endpoint.describeFailure() : inbound.fault());
        } else if (!switching && !peerHasSwitched) {
            disconnect();
        } else if (System.nanoTime() - faultAtNs > GRACE_NS) {
            linkEnded(fault);
        }
        return work;
    }

    /** Lets go of all that it has of UCX. */
    void release() {
        if (!released) {
            released = true;
            disconnect();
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
        return endpoint != null && !heardHello && awaitFrame(0) != null ? Header.OBSTACLE : socket.peek(looks);
    }

    private void hear(Header header, byte[] payload) {
        switch (Note.kindOf(header)) {
            case OFFER -> connect(header.second, payload);
            case REFUSAL -> noteFault("there, " + new String(payload, StandardCharsets.UTF_8));
            case HELLO -> heardHello = true;
            case SWITCH -> {
                peerHasSwitched = true;
                whenQuiet.run();
            }
            case KEY_WANTED -> giveKey(header.second);
            case KEY -> takeKey(header.second, header.third, ByteBuffer.wrap(payload));
            case DATA_WANTED -> giveData(header.second, header.third);
            case END -> linkEnded("it closed the connection");
        }
        if ((heardHello || peerHasSwitched) && endpoint != null && fault == null && !switching && !shutDown) {
            switching = true;
            say(Note.of(Note.Kind.SWITCH));
        }
    }

    private void connect(long ownNumberThere, byte[] address) {
        peerHasOffered = true;
        if (shutDown || fault != null) {
            return;
        }
        try {
            Endpoint made = new Endpoint(worker, peer, address, ownNumberThere);
            endpoint = made;
            copies = new Copies(made, fabric.regions, fabric.staging, this::say);
            outbound = new Outbound(worker, made, fabric.staging);
            outbound.offer(Note.of(Note.Kind.HELLO).header(), Bytes.NONE, 0, 0);
            outbound.flush();
        } catch (IOException e) {
            refuse(String.valueOf(e.getMessage()));
        }
    }

    private void refuse(String cause) {
        noteFault(cause);
        say(Note.of(Note.Kind.REFUSAL, 0, 0, cause.getBytes(StandardCharsets.UTF_8)));
    }

    private void disconnect() {
        Endpoint open = endpoint;
        endpoint = null;
        way = null;
        if (open != null) {
            Objects.requireNonNull(outbound).reap();
            open.close();
            outbound.close();
            Objects.requireNonNull(copies).close();
        }
    }

    private Regions.@Nullable Region regionFor(long address, long bytes) {
        Regions.Region region = fabric.regions.at(address);
        if (region != null && bytes > 0 && bytes <= region.end() - address) {
            return region;
        }
        noteFault("it asked for memory that is not registered");
        return null;
    }

    private void giveData(long address, long bytes) {
        Regions.Region region = regionFor(address, bytes);
        if (region != null && endpoint != null) {
            endpoint.pour(region.pointer() + address - region.address(), bytes);
        }
    }

    private void giveKey(long address) {
        Regions.Region region = regionFor(address, 1);
        if (region == null) {
            return;
        }
        ByteBuffer payload = ByteBuffer.allocate(Long.BYTES + region.key().remaining());
        payload.putLong(region.pointer()).put(region.key().duplicate());
        say(Note.of(Note.Kind.KEY, region.address(), region.bytes(), payload.array()));
    }

    private void takeKey(long address, long bytes, ByteBuffer payload) {
        long pointer = payload.getLong();
        byte[] packed = new byte[payload.remaining()];
        payload.get(packed);
        try {
            Objects.requireNonNull(copies).addKey(address, pointer, bytes, packed);
        } catch (IOException e) {
            noteFault(e.getMessage());
        }
    }

    private void noteFault(@Nullable String cause) {
        if (fault == null && cause != null) {
            fault = cause;
            faultAtNs = System.nanoTime();
        }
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
                way = outbound;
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
