package mpi;

import io.tandem.PointToPoint;
import io.tandem.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls of {@link Comm} between two ranks. A peer may be {@code PROC_NULL}, and then nothing moves. */
abstract class PointToPointCalls extends CommHandle {
    /** Sends, and returns when {@code buf} may be reused. That may take until the receiver has posted its receive. */
    public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        PointToPoint messages = forSend(dest, tag);
        try {
            messages.send(Buffers.span(buf, count, type), dest, tag);
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Sends a copy and returns at once. {@link MPI#attachBuffer} must have given room, unless it is short. */
    public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        ibSend(buf, count, type, dest, tag).waitFor();
    }

    /** Sends, and returns only after the receiver has matched the message. */
    public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        PointToPoint messages = forSend(dest, tag);
        try {
            messages.ssend(Buffers.span(buf, count, type), dest, tag);
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Sends to a receiver that has posted its receive. It is a {@link #send}, so it works with any other too. */
    public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag);
    }

    /** Receives a message of at most {@code count} elements, perhaps from {@code ANY_SOURCE} or with {@code ANY_TAG}. */
    public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return new Status(messages.recv(Buffers.span(buf, count, type), source, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Sends and receives at once, so that a ring of these cannot deadlock. */
    public Status sendRecv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag)
            throws MPIException {
        forSend(dest, sendtag);
        PointToPoint messages = forReceive(source, recvtag);
        try {
            Span into = Buffers.span(recvbuf, recvcount, recvtype);
            Span data = Overlaps.apart(Buffers.span(sendbuf, sendcount, sendtype), into);
            return new Status(messages.sendrecv(data, dest, sendtag, into, source, recvtag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** As {@link #sendRecv}, where the message received replaces the one sent. */
    public Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
            throws MPIException {
        forSend(dest, sendtag);
        PointToPoint messages = forReceive(source, recvtag);
        try {
            Span data = Buffers.span(buf, count, type);
            return new Status(messages.sendrecvInPlace(data, dest, sendtag, source, recvtag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Starts a {@link #send}. */
    public Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        if (dest == MPI.PROC_NULL) {
            return startSend(Operation.SEND, buf, count, type, dest, tag);
        }
        PointToPoint messages = forSend(dest, tag);
        try {
            return request(messages.isend(Buffers.span(buf, count, type), dest, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Starts a {@link #bSend}. */
    public Request ibSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(Operation.BUFFERED_SEND, buf, count, type, dest, tag);
    }

    /** Starts an {@link #sSend}. */
    public Request isSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(Operation.SYNCHRONOUS_SEND, buf, count, type, dest, tag);
    }

    /** Starts an {@link #rSend}. */
    public Request irSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return iSend(buf, count, type, dest, tag);
    }

    /** Starts a {@link #recv}. */
    public Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return request(messages.irecv(Buffers.span(buf, count, type), source, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Returns a persistent {@link #send}. */
    public Prequest sendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistent(Operation.SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #bSend}. */
    public Prequest bSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistent(Operation.BUFFERED_SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #sSend}. */
    public Prequest sSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return persistent(Operation.SYNCHRONOUS_SEND, buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #rSend}. */
    public Prequest rSendInit(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return sendInit(buf, count, type, dest, tag);
    }

    /** Returns a persistent {@link #recv}. */
    public Prequest recvInit(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        return persistent(Operation.RECEIVE, buf, count, type, source, tag);
    }

    /** Waits for a matching message and describes it without receiving it. */
    public Status probe(int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return new Status(messages.probe(source, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Describes a matching message if one has arrived, and otherwise returns null. */
    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            Optional<io.tandem.Status> envelope = messages.iprobe(source, tag);
            return envelope.isPresent() ? new Status(envelope.get()) : null;
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    private Request startSend(Operation operation, @Nullable Object buf, int count, Datatype type, int dest, int tag)
            throws MPIException {
        PointToPoint messages = forSend(dest, tag);
        try {
            return request(operation.start(session(), messages, Buffers.span(buf, count, type), dest, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    private Prequest persistent(Operation operation, @Nullable Object buf, int count, Datatype type, int peer, int tag)
            throws MPIException {
        PointToPoint messages = operation == Operation.RECEIVE ? forReceive(peer, tag) : forSend(peer, tag);
        return errors().call(() -> new Prequest(this, messages, operation, Buffers.span(buf, count, type), peer, tag));
    }
}
