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
import io.tandem.internal.engine.Operation;

/** The caller's side of sends and receives on one channel: checks the arguments and starts the operation. */
public final class Messenger {
    private final PostOffice office;
    private final Channel channel;
    private final Spare<Send> spareSend;
    private final Spare<Receive> spareReceive;

    public Messenger(PostOffice office, Channel channel) {
        this.office = office;
        this.channel = channel;
        this.spareSend = new Spare<>(() -> new Send(office, channel, null));
        this.spareReceive = new Spare<>(() -> new Receive(office, channel, null));
    }

    public void send(Span data, int destination, int tag, boolean synchronous) {
        checkSend("send", destination, tag);
        MemorySpan source = Buffers.sharedOrCopy(Buffers.source(data, "send"));
        Send send = startSend(spareSend.take(), source, destination, tag, synchronous, true);
        send.awaitQuietly();
        send.throwIfFailed();
        spareSend.giveBack(send);
    }

    public Request isend(Span data, int destination, int tag, boolean synchronous) {
        checkSend("isend", destination, tag);
        MemorySpan source = Buffers.shared(Buffers.source(data, "isend"), "isend");
        return startSend(new Send(office, channel, null), source, destination, tag, synchronous, false);
    }

    public Status recv(Span into, int source, int tag) {
        checkReceive("recv", source, tag);
        MemorySpan target = Buffers.target(into, "recv");
        MemorySpan landing = Buffers.sharedOrCopy(target);
        Receive receive = startReceive(spareReceive.take(), landing, source, tag, true);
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
        return startReceive(new Receive(office, channel, null), target, source, tag, false);
    }

    public Status sendrecv(Span data, int destination, int sendTag, Span into, int source, int receiveTag) {
        checkSend("sendrecv", destination, sendTag);
        checkReceive("sendrecv", source, receiveTag);
        MemorySpan outgoing = Buffers.source(data, "sendrecv");
        MemorySpan target = Buffers.target(into, "sendrecv");
        if (destination != NULL_RANK && source != NULL_RANK && outgoing.overlaps(target)) {
            throw new IllegalArgumentException("the two buffers of sendrecv overlap; use sendrecvInPlace");
        }
        MemorySpan landing = Buffers.sharedOrCopy(target);
        Receive receive = startReceive(spareReceive.take(), landing, source, receiveTag, true);
        Send send = startSend(spareSend.take(), Buffers.sharedOrCopy(outgoing), destination, sendTag, false, true);
        send.awaitQuietly();
        if (send.failure() != null) {
            receive.cancel();
            receive.awaitQuietly();
            send.throwIfFailed();
        }
        Status status = conclude(receive, landing, target);
        spareSend.giveBack(send);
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
        start(receive, source);
        return receive;
    }

    void checkReceive(String call, int source, int tag) {
        channel.context().requireUsable(call);
        if (source != ANY_SOURCE && source != NULL_RANK) {
            channel.context().requireMember(source, call, "source");
        }
        if (tag != ANY_TAG) {
            checkTag(call, tag);
        }
    }

    private static Send startSend(
            Send send, MemorySpan source, int destination, int tag, boolean synchronous, boolean blocking) {
        send.prepare(source, destination, tag);
        send.synchronous = synchronous;
        send.blocking = blocking;
        start(send, destination);
        return send;
    }

    private static void start(Operation operation, int member) {
        if (member == NULL_RANK) {
            operation.skip();
        } else {
            operation.start();
        }
    }

    private void checkSend(String call, int destination, int tag) {
        channel.context().requireUsable(call);
        if (destination != NULL_RANK) {
            channel.context().requireMember(destination, call, "destination");
        }
        checkTag(call, tag);
    }

    private void checkTag(String call, int tag) {
        if (tag < 0) {
            throw new IllegalArgumentException("rank %d: %s was given the tag %d, but tags run from 0 to %d"
                    .formatted(channel.context().rank(), call, tag, Integer.MAX_VALUE));
        }
    }
}
