package mpi;

import io.tandem.Communicator;
import io.tandem.Intercommunicator;
import io.tandem.PointToPoint;
import org.jspecify.annotations.Nullable;

/** What is behind a {@link Comm}. Making one is collective. */
final class Context {
    final int rank;
    final Group local;

    /** The ranks that messages name: the other group of an intercommunicator, and else {@link #local}. */
    final Group peers;

    final Wire wire;

    /** For the messages of collectives, all with tag zero. */
    final Wire hidden;

    private final @Nullable Communicator communicator;

    Context(Communicator communicator) {
        Communicator twin = communicator.duplicate();
        this.communicator = communicator;
        rank = communicator.rank();
        local = new Group(communicator.group());
        peers = local;
        hidden = new Wire(twin, twin, twin::close);
        wire = new Wire(communicator, twin, () -> {
            communicator.close();
            hidden.release();
        });
    }

    Context(Intercommunicator bridge) {
        Intercommunicator twin = bridge.duplicate();
        communicator = null;
        rank = bridge.rank();
        local = new Group(bridge.group());
        peers = new Group(bridge.remoteGroup());
        hidden = new Wire(twin, twin, twin::close);
        wire = new Wire(bridge, twin, () -> {
            bridge.close();
            hidden.release();
        });
    }

    Communicator communicator() {
        if (communicator == null) {
            throw new IllegalArgumentException("an intercommunicator cannot be used here");
        }
        return communicator;
    }

    int size() {
        return local.Size();
    }

    int destination(int rank) {
        if (rank == MPI.PROC_NULL || rank == MPI.UNDEFINED) {
            return PointToPoint.NULL_RANK;
        }
        return member(rank, "rank");
    }

    int source(int rank) {
        return rank == MPI.ANY_SOURCE ? PointToPoint.ANY_SOURCE : destination(rank);
    }

    int member(int rank, String role) {
        if (rank < 0 || rank >= peers.Size()) {
            throw new IllegalArgumentException(role + " " + rank + " is not in a communicator of " + peers.Size());
        }
        return rank;
    }
}
