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
        return switch (this) {
            case SEND -> communicator.isend(data, peer, tag);
            case SYNCHRONOUS_SEND -> communicator.issend(data, peer, tag);
            case BUFFERED_SEND -> AttachedBuffer.send(communicator, data, peer, tag);
            case RECEIVE -> communicator.irecv(data, peer, tag);
        };
    }
}
