package mpi;

import io.tandem.PointToPoint;
import io.tandem.Span;

/** A send or receive that can be started again and again. It is inactive until started, and again once completed. */
public final class Prequest extends Request {
    private final CommState comm;
    private final PointToPoint messages;
    private final Operation operation;
    private final Span data;
    private final int peer;
    private final int tag;
    private boolean freed;

    Prequest(CommState comm, PointToPoint messages, Operation operation, Span data, int peer, int tag) {
        super(null, comm.errors);
        this.comm = comm;
        this.messages = messages;
        this.operation = operation;
        this.data = data;
        this.peer = peer;
        this.tag = tag;
        comm.retain();
    }

    /** Starts the operation, on what its buffer holds now. */
    public void start() throws MPIException {
        if (freed || active() != null) {
            throw errors().raise(MPI.ERR_REQUEST, freed ? "the request has been freed" : "the request is still active");
        }
        try {
            activate(operation.start(comm.session(), messages, data, peer, tag));
        } catch (RuntimeException e) {
            throw errors().raise(e);
        }
    }

    /** Starts each request, in order. */
    public static void startAll(Prequest[] requests) throws MPIException {
        for (Prequest request : requests) {
            request.start();
        }
    }

    @Override
    public void free() throws MPIException {
        super.free();
        if (!freed) {
            freed = true;
            comm.release(messages);
        }
    }

    @Override
    boolean isPersistent() {
        return !freed;
    }
}
