package mpi;

import io.tandem.PointToPoint;
import java.nio.Buffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has claimed, so that no other receive can take it. */
public final class Message {
    private io.tandem.@Nullable Message claimed;
    private ErrorScope errors = ErrorScope.LOCAL;

    /** Makes a null message, for a probe to fill. */
    public Message() {}

    /** Returns whether no message is claimed, as before a probe and after the receive. */
    public boolean isNull() {
        return claimed == null;
    }

    /** Returns whether the probe was for {@code PROC_NULL}. */
    public boolean isNoProc() {
        return claimed != null && claimed.status().source() == MPI.PROC_NULL;
    }

    /** Waits for a matching message and claims it. */
    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        PointToPoint messages = comm.state.pointToPoint.forReceive(source, tag);
        try {
            return claim(messages.mprobe(source, tag), comm);
        } catch (RuntimeException e) {
            throw comm.state.errors.raise(e);
        }
    }

    /** Claims a matching message if one has arrived, and otherwise returns null. */
    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        PointToPoint messages = comm.state.pointToPoint.forReceive(source, tag);
        try {
            Optional<io.tandem.Message> message = messages.improbe(source, tag);
            return message.isPresent() ? claim(message.get(), comm) : null;
        } catch (RuntimeException e) {
            throw comm.state.errors.raise(e);
        }
    }

    /** Receives the claimed message. */
    public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return imRecv(buf, count, type).waitStatus();
    }

    /** Starts to receive the claimed message. */
    public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
        if (claimed == null) {
            throw errors.raise(MPI.ERR_REQUEST, "no message is claimed; mProbe or imProbe claims one");
        }
        try {
            Request request = new Request(claimed.irecv(Buffers.span(buf, count, type)), errors);
            claimed = null;
            return request;
        } catch (RuntimeException e) {
            throw errors.raise(e);
        }
    }

    /** Open MPI's signature of {@link #imRecv(Object, int, Datatype)}. */
    public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return imRecv((Object) buf, count, type);
    }

    private Status claim(io.tandem.Message message, Comm comm) {
        claimed = message;
        errors = comm.state.errors;
        return new Status(message.status());
    }
}
