package mpi;

import io.tandem.Intercommunicator;

/** Joins two groups. A rank that a message names is one of the other group. */
public class Intercomm extends Comm {
    private final Intercommunicator bridge;

    Intercomm(Intercommunicator bridge) {
        this.bridge = bridge;
        bind(new Context(bridge));
    }

    /** Returns the number of ranks in the other group. */
    public int Remote_size() {
        return Remote_group().Size();
    }

    /** Returns the other group. */
    public Group Remote_group() {
        return context().peers;
    }

    /** Collective: returns a communicator of both groups, in which the one that says {@code high} comes second. */
    public Intracomm Merge(boolean high) {
        return Calls.get("Merge", () -> new Intracomm(bridge.merge(high)));
    }

    @Override
    public Object clone() {
        return Calls.get("clone", () -> new Intercomm(bridge.duplicate()));
    }
}
