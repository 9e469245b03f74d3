package mpi;

import io.tandem.PointToPoint;
import io.tandem.Session;
import io.tandem.Span;

/** What a point-to-point request does: a send in one of MPI's modes, or a receive. A ready send is a standard one. */
enum Operation {
    SEND,
    SYNCHRONOUS_SEND,
    BUFFERED_SEND,
    RECEIVE;

    io.tandem.Request start(Session session, PointToPoint messages, Span data, int peer, int tag) {
        if (peer == MPI.PROC_NULL) {
            return done(messages);
        }
        return switch (this) {
            case SEND -> messages.isend(data, peer, tag);
            case SYNCHRONOUS_SEND -> messages.issend(data, peer, tag);
            case BUFFERED_SEND -> {
                AttachedBuffer.send(session, messages, data, peer, tag);
                yield done(messages);
            }
            case RECEIVE -> messages.irecv(data, peer, tag);
        };
    }

    /** Its status names the null process, as that of a send to it does in Open MPI. */
    private static io.tandem.Request done(PointToPoint messages) {
        return messages.irecv(Span.EMPTY, MPI.PROC_NULL, MPI.ANY_TAG);
    }
}
