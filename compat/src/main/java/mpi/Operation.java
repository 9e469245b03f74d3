package mpi;

import io.tandem.Communicator;
import io.tandem.Span;

/** What a point-to-point request does: a send in one of MPI's modes, or a receive. A ready send is a standard one. */
enum Operation {
    SEND,
    SYNCHRONOUS_SEND,
    BUFFERED_SEND,
    RECEIVE;

    io.tandem.Request start(Communicator communicator, Span data, int peer, int tag) {
        if (peer == MPI.PROC_NULL) {
            return done(communicator);
        }
        return switch (this) {
            case SEND -> communicator.isend(data, peer, tag);
            case SYNCHRONOUS_SEND -> communicator.issend(data, peer, tag);
            case BUFFERED_SEND -> {
                AttachedBuffer.send(communicator, data, peer, tag);
                yield done(communicator);
            }
            case RECEIVE -> communicator.irecv(data, peer, tag);
        };
    }

    /** Its status names the null process, as that of a send to it does in Open MPI. */
    private static io.tandem.Request done(Communicator communicator) {
        return communicator.irecv(Span.EMPTY, MPI.PROC_NULL, MPI.ANY_TAG);
    }
}
