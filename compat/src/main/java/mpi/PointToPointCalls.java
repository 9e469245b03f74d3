package mpi;

import io.tandem.PointToPoint;
import io.tandem.Span;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates a communicator's calls between two ranks to Tandem's. */
final class PointToPointCalls {
    private final CommState comm;

    PointToPointCalls(CommState comm) {
        this.comm = comm;
    }

    void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        PointToPoint messages = forSend(dest, tag);
        try {
            messages.send(Buffers.span(buf, count, type), dest, tag);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        PointToPoint messages = forSend(dest, tag);
        try {
            messages.ssend(Buffers.span(buf, count, type), dest, tag);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return new Status(messages.recv(Buffers.span(buf, count, type), source, tag));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Status sendRecv(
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
            throw comm.errors.raise(e);
        }
    }

    Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
            throws MPIException {
        forSend(dest, sendtag);
        PointToPoint messages = forReceive(source, recvtag);
        try {
            Span data = Buffers.span(buf, count, type);
            return new Status(messages.sendrecvInPlace(data, dest, sendtag, source, recvtag));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Request iSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        if (dest == MPI.PROC_NULL) {
            return startSend(Operation.SEND, buf, count, type, dest, tag);
        }
        PointToPoint messages = forSend(dest, tag);
        try {
            return new Request(messages.isend(Buffers.span(buf, count, type), dest, tag), comm.errors);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Request iRecv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return new Request(messages.irecv(Buffers.span(buf, count, type), source, tag), comm.errors);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Status probe(int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            return new Status(messages.probe(source, tag));
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    @Nullable
    Status iProbe(int source, int tag) throws MPIException {
        PointToPoint messages = forReceive(source, tag);
        try {
            Optional<io.tandem.Status> envelope = messages.iprobe(source, tag);
            return envelope.isPresent() ? new Status(envelope.get()) : null;
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Request startSend(Operation operation, @Nullable Object buf, int count, Datatype type, int dest, int tag)
            throws MPIException {
        PointToPoint open = forSend(dest, tag);
        try {
            return new Request(
                    operation.start(comm.session(), open, Buffers.span(buf, count, type), dest, tag), comm.errors);
        } catch (RuntimeException e) {
            throw comm.errors.raise(e);
        }
    }

    Prequest persistent(Operation operation, @Nullable Object buf, int count, Datatype type, int peer, int tag)
            throws MPIException {
        PointToPoint open = operation == Operation.RECEIVE ? forReceive(peer, tag) : forSend(peer, tag);
        return comm.errors.call(() -> new Prequest(comm, open, operation, Buffers.span(buf, count, type), peer, tag));
    }

    private PointToPoint forSend(int dest, int tag) throws MPIException {
        PointToPoint open = comm.messages;
        if (open == null || Environment.finished) {
            throw comm.unusable();
        }
        if ((dest < 0 && dest != MPI.PROC_NULL) || dest >= comm.peers) {
            throw comm.badRank("destination", dest);
        }
        if (tag < 0) {
            throw comm.badTag(tag);
        }
        return open;
    }

    PointToPoint forReceive(int source, int tag) throws MPIException {
        PointToPoint open = comm.messages;
        if (open == null || Environment.finished) {
            throw comm.unusable();
        }
        if ((source < 0 && source != MPI.PROC_NULL && source != MPI.ANY_SOURCE) || source >= comm.peers) {
            throw comm.badRank("source", source);
        }
        if (tag < 0 && tag != MPI.ANY_TAG) {
            throw comm.badTag(tag);
        }
        return open;
    }
}
