package mpi;

import io.tandem.Communicator;
import io.tandem.Graph;
import io.tandem.Topology;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks are the nodes of a graph. Each knows all of it, or if it is distributed, its own edges. */
public final class GraphComm extends Intracomm {
    private final @Nullable Graph graph;

    /** Null if the graph is distributed. */
    private final @Nullable WholeGraph whole;

    private final boolean weighted;

    GraphComm(@Nullable Graph graph, @Nullable WholeGraph whole, boolean weighted) {
        super(graph == null ? null : graph.communicator());
        this.graph = graph;
        this.whole = whole;
        this.weighted = weighted;
    }

    @Override
    public GraphComm dup() throws MPIException {
        return (GraphComm) super.dup();
    }

    @Override
    public GraphComm iDup() throws MPIException {
        return (GraphComm) super.iDup();
    }

    @Override
    public GraphComm dupWithInfo(Info info) throws MPIException {
        return (GraphComm) super.dupWithInfo(info);
    }

    @Override
    public GraphComm clone() {
        return (GraphComm) super.clone();
    }

    /** Returns the graph that {@link #createGraph} was given. */
    public GraphParms getDims() throws MPIException {
        return requireOpen().call(() -> whole().parms());
    }

    /** Returns any rank's neighbours in the graph that {@link #createGraph} was given. */
    public int[] getNeighbors(int rank) throws MPIException {
        return requireOpen().call(() -> whole().neighbors(rank));
    }

    /** Returns this rank's edges in a distributed graph. */
    public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        requireOpen();
        if (whole != null) {
            throw state.errors.raise(MPI.ERR_TOPOLOGY, "the graph is not distributed; getNeighbors gives its edges");
        }
        return new DistGraphNeighbors(graph(), weighted);
    }

    /** Returns the rank that {@link #createGraph} would give the caller, or {@code UNDEFINED} if it would give none. */
    public int map(int[] index, int[] edges) throws MPIException {
        return requireOpen()
                .call(() -> state.rank < new WholeGraph(index, edges, state.size).nodes() ? state.rank : MPI.UNDEFINED);
    }

    @Override
    int topologyKind() {
        return whole == null ? MPI.DIST_GRAPH : MPI.GRAPH;
    }

    @Override
    Topology topology() throws MPIException {
        if (whole != null) {
            whole.requireSymmetric(state.errors);
        }
        return graph();
    }

    @Override
    GraphComm alike(Communicator duplicate) {
        return new GraphComm(graph().over(duplicate), whole, weighted);
    }

    private Graph graph() {
        return Objects.requireNonNull(graph);
    }

    private WholeGraph whole() {
        if (whole == null) {
            throw new Fault(
                    MPI.ERR_TOPOLOGY, "the graph is distributed; getDistGraphNeighbors gives this rank's edges");
        }
        return whole;
    }
}
