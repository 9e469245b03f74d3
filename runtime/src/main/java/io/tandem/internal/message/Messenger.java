package io.tandem.internal.message;

import static io.tandem.PointToPoint.ANY_SOURCE;
import static io.tandem.PointToPoint.ANY_TAG;
import static io.tandem.PointToPoint.NULL_RANK;

import io.tandem.Request;
import io.tandem.Span;
import io.tandem.Status;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.drive.Driver;
import io.tandem.internal.drive.Spare;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Outbox;
import org.jspecify.annotations.Nullable;

/** The caller's side of sends and receives on one channel: checks the arguments and starts the operation. */
public final class Messenger {
    private final PostOffice office;
    private final Engine engine;
    private final Driver driver;
    private final Lane lane;
    private final Channel channel;
    private final Spare<Send> spareSend;
    private final Spare<Receive> spareReceive;

    public Messenger(PostOffice office, Channel channel) {
        this.office = office;
        this.engine = office.engine();
        this.driver = engine.driver();
        this.lane = office.lane();
        this.channel = channel;
        this.spareSend = new Spare<>(() -> new Send(office, channel, null));
        this.spareReceive = new Spare<>(() -> new Receive(office, channel, null));
    }

    public void send(Span data, int destination, int tag, boolean synchronous) {
        checkSend("send", destination, tag);
        Send send = startSend(Buffers.sharedOrCopy(Buffers.source(data, "send")), destination, tag, synchronous, true);
        if (send != null) {
            send.awaitQuietly();
            send.throwIfFailed();
            spareSend.giveBack(send);
        }
    }

    public Request isend(Span data, int destination, int tag, boolean synchronous) {
        checkSend("isend", destination, tag);
        MemorySpan source = Buffers.shared(Buffers.source(data, "isend"), "isend");
        Send send = startSend(source, destination, tag, synchronous, false);
        return send != null ? send : new Sent(engine);
    }

    public Status recv(Span into, int source, int tag) {
        checkReceive("recv", source, tag);
        MemorySpan target = Buffers.target(into, "recv");
        Status status = throughLane(target, source, tag);
        return status != null ? status : throughEngine(target, source, tag);
    }

    /** Waits in the lane for a message, and receives it unless there is no target. Returns null if the engine is needed. */
    @Nullable
    Status throughLane(@Nullable MemorySpan target, int source, int tag) {
        boolean ordinary = source != NULL_RANK
                && (target == null || !target.isConfined())
                && !Thread.currentThread().isInterrupted();
        if (!ordinary || !driver.enter()) {
            return null;
        }
        try {
            if (!lane.isClear()) {
                return null;
            }
            if (target == null) {
                return lane.probe(channel, source, tag);
            }
            target.retain();
            try {
                return lane.receive(channel, source, tag, target.wantedBits(), target);
            } catch (RuntimeException | Error thrown) {
                engine.crashed(thrown);
                return null;
            } finally {
                target.release();
            }
        } finally {
            driver.leave();
        }
    }

    private Status throughEngine(MemorySpan target, int source, int tag) {
        MemorySpan landing = Buffers.sharedOrCopy(target);
        Receive receive = spareReceive.take();
        receive.prepare(landing, source, tag);
        receive.blocking = true;
        if (source == NULL_RANK) {
            receive.skip();
        } else {
            receive.attend();
        }
        if (receive.tryAwait(Driver.FOREVER) == Driver.Outcome.INTERRUPTED && receive.cancel()) {
            throw receive.exceptionFor(Driver.Outcome.INTERRUPTED, 0);
        }
        Status status = conclude(receive, landing, target);
        spareReceive.giveBack(receive);
        return status;
    }

    public Request irecv(Span into, int source, int tag) {
        checkReceive("irecv", source, tag);
        MemorySpan target = Buffers.shared(Buffers.target(into, "irecv"), "irecv");
        Receive receive = new Receive(office, channel, null);
        if (source < 0 || !lane.carries(channel, source, target.byteSize()) || !driver.enter()) {
            return startReceive(receive, target, source, tag, false);
        }
        try {
            receive.prepare(target, source, tag);
            boolean mustWait = channel.mailbox().early.isEmpty()
                    && !channel.context().peer(source).isClosed();
            if (mustWait && engine.isQuiet()) {
                receive.park();
            } else {
                receive.startInside();
            }
            return receive;
        } finally {
            driver.leave();
        }
    }

    public Status sendrecv(Span data, int destination, int sendTag, Span into, int source, int receiveTag) {
        checkSend("sendrecv", destination, sendTag);
        checkReceive("sendrecv", source, receiveTag);
        MemorySpan outgoing = Buffers.source(data, "sendrecv");
        MemorySpan target = Buffers.target(into, "sendrecv");
        if (destination != NULL_RANK && source != NULL_RANK && outgoing.overlaps(target)) {
            throw new IllegalArgumentException("the two buffers of sendrecv overlap; use sendrecvInPlace");
        }
        Send send = startSend(Buffers.sharedOrCopy(outgoing), destination, sendTag, false, true);
        Status quick = send == null ? throughLane(target, source, receiveTag) : null;
        if (quick != null) {
            return quick;
        }
        MemorySpan landing = Buffers.sharedOrCopy(target);
        Receive receive = startReceive(spareReceive.take(), landing, source, receiveTag, true);
        if (send != null) {
            send.awaitQuietly();
            if (send.failure() != null) {
                receive.cancel();
                receive.awaitQuietly();
                send.throwIfFailed();
            }
            spareSend.giveBack(send);
        }
        Status status = conclude(receive, landing, target);
        spareReceive.giveBack(receive);
        return status;
    }

    public Status sendrecvInPlace(Span data, int destination, int sendTag, int source, int receiveTag) {
        return sendrecv(Buffers.target(data, "sendrecv").snapshot(), destination, sendTag, data, source, receiveTag);
    }

    /** Waits for a receive, and brings the data home if it had to land in a copy. */
    @SuppressWarnings("ReferenceEquality") // Asks whether it is a copy.
    static Status conclude(Receive receive, MemorySpan landing, MemorySpan target) {
        receive.awaitQuietly();
        if (landing != target) {
            landing.copyTo(target);
        }
        receive.throwIfFailed();
        return receive.outcome();
    }

    static Receive startReceive(Receive receive, MemorySpan target, int source, int tag, boolean blocking) {
        receive.prepare(target, source, tag);
        receive.blocking = blocking;
        if (source == NULL_RANK) {
            receive.skip();
        } else {
            receive.start();
        }
        return receive;
    }

    void checkReceive(String call, int source, int tag) {
        if (tag >= ANY_TAG && channel.context().admits(source == ANY_SOURCE ? 0 : source)) {
            return;
        }
        channel.context().requireUsable(call);
        if (source != ANY_SOURCE && source != NULL_RANK) {
            channel.context().requireMember(source, call, "source");
        }
        if (tag != ANY_TAG) {
            checkTag(call, tag);
        }
    }

    /** Returns the send that is under way, or null if there is nothing left to wait for. */
    private @Nullable Send startSend(
            MemorySpan source, int destination, int tag, boolean synchronous, boolean blocking) {
        if (destination == NULL_RANK) {
            return null;
        }
        if (!synchronous && driver.enter()) {
            try {
                Lane.Passage passage = tryLane(source, destination, tag, blocking);
                if (passage == Lane.Passage.GONE) {
                    return null;
                }
                if (passage == Lane.Passage.LEAVING) {
                    Send send = newSend(source, destination, tag, false, blocking);
                    send.leaving = true;
                    send.startInside();
                    return send;
                }
            } finally {
                driver.leave();
            }
        }
        Send send = newSend(source, destination, tag, synchronous, blocking);
        send.start();
        return send;
    }

    private Lane.Passage tryLane(MemorySpan source, int destination, int tag, boolean blocking) {
        Outbox outbox = channel.context().peer(destination).outbox();
        if (engine.refusal() != null
                || engine.recorder() != null
                || (!blocking && outbox.joinsBurst(source.byteSize()))) {
            return Lane.Passage.REFUSED;
        }
        source.retain();
        try {
            return lane.send(channel, destination, tag, source.typeBits(), source, 0, source.byteSize());
        } catch (RuntimeException | Error thrown) {
            engine.crashed(thrown);
            return Lane.Passage.REFUSED;
        } finally {
            source.release();
        }
    }

    private Send newSend(MemorySpan source, int destination, int tag, boolean synchronous, boolean blocking) {
        Send send = blocking ? spareSend.take() : new Send(office, channel, null);
        send.prepare(source, destination, tag);
        send.synchronous = synchronous;
        send.blocking = blocking;
        return send;
    }

    private void checkSend(String call, int destination, int tag) {
        if (tag >= 0 && channel.context().admits(destination)) {
            return;
        }
        channel.context().requireUsable(call);
        if (destination != NULL_RANK) {
            channel.context().requireMember(destination, call, "destination");
        }
        checkTag(call, tag);
    }

    private void checkTag(String call, int tag) {
        if (tag < 0) {
            throw new IllegalArgumentException("rank %d: %s was given the tag %d, but tags run from 0 to %d"
                    .formatted(
                            channel.context().rank() < 0
                                    ? engine.rank()
                                    : channel.context().rank(),
                            call,
                            tag,
                            Integer.MAX_VALUE));
        }
    }
}
