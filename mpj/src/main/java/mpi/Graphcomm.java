package mpi;

import io.tandem.Communicator;
import java.util.Arrays;

/** A communicator whose ranks are the nodes of a graph. */
public class Graphcomm extends Intracomm {
    private final GraphParms graph;

    Graphcomm(Communicator communicator, GraphParms graph) {
        super(communicator);
        this.graph = graph;
    }

    /** Returns the graph as {@link #Create_graph} was given it. */
    public GraphParms Get() {
        return GraphParms.checked(graph.index, graph.edges, Size());
    }

    /** Returns a rank's neighbours. */
    public int[] Neighbours(int rank) {
        Calls.get("Neighbours", () -> context().member(rank, "rank"));
        return Arrays.copyOfRange(graph.edges, rank == 0 ? 0 : graph.index[rank - 1], graph.index[rank]);
    }

    /** Returns the rank that this one would have in another graph, or {@code UNDEFINED} if that has no node for it. */
    public int Map(int[] index, int[] edges) {
        return Rank() < Calls.get("Map", () -> Calls.entries(index, 0, "indexes").length) ? Rank() : MPI.UNDEFINED;
    }

    @Override
    public int Topo_test() {
        return MPI.GRAPH;
    }

    @Override
    public Object clone() {
        return Calls.get("clone", () -> new Graphcomm(toCommunicator().duplicate(), graph));
    }
}
