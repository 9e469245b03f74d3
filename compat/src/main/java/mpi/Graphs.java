package mpi;

import io.tandem.Communicator;
import io.tandem.Graph;
import io.tandem.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the collectives that make a {@link GraphComm}. One rank's mistake fails them on all. */
final class Graphs {
    private Graphs() {}

    static GraphComm whole(Communicator parent, int[] index, int[] edges) {
        WholeGraph graph = Fault.checkedTogether(parent, "graph", () -> new WholeGraph(index, edges, parent.size()));
        if (parent.allreduce(graph.digest(), Reduction.MIN) != parent.allreduce(graph.digest(), Reduction.MAX)) {
            throw new Fault(MPI.ERR_NOT_SAME, "createGraph needs the same index and edges on every rank");
        }
        return new GraphComm(Graph.create(parent, graph.partners()).orElse(null), graph, false);
    }

    static GraphComm distributed(
            Communicator parent, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        List<Graph.Edge> edges =
                Fault.checkedTogether(parent, "graph", () -> edgesOf(sources, degrees, destinations, weights));
        return new GraphComm(Graph.ofEdges(parent, edges), null, weights != null);
    }

    static GraphComm adjacent(Communicator parent, int[] sources, int[] destinations) {
        Fault.checkedTogether(
                parent, "graph", () -> List.of(given(sources, "sources"), given(destinations, "destinations")));
        return new GraphComm(Graph.adjacent(parent, sources, destinations), null, false);
    }

    static GraphComm adjacent(
            Communicator parent, int[] sources, int[] sourceWeights, int[] destinations, int[] destWeights) {
        List<int[]> weights = Fault.checkedTogether(
                parent,
                "graph",
                () -> List.of(
                        weightsFor(given(sources, "sources"), sourceWeights),
                        weightsFor(given(destinations, "destinations"), destWeights)));
        return new GraphComm(
                Graph.adjacent(parent, sources, weights.getFirst(), destinations, weights.getLast()), null, true);
    }

    private static List<Graph.Edge> edgesOf(
            int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        Fault.requireEntries(degrees, given(sources, "sources").length, "degrees");
        List<Graph.Edge> edges = new ArrayList<>();
        int next = 0;
        for (int i = 0; i < sources.length; i++) {
            if (degrees[i] < 0) {
                throw new Fault(MPI.ERR_ARG, "degree %d of source %d is negative".formatted(degrees[i], sources[i]));
            }
            int end = Math.addExact(next, degrees[i]);
            Fault.requireEntries(destinations, end, "destinations");
            for (; next < end; next++) {
                int weight = weights == null ? 1 : Fault.requireEntries(weights, end, "weights")[next];
                if (sources[i] != MPI.PROC_NULL && destinations[next] != MPI.PROC_NULL) {
                    edges.add(new Graph.Edge(sources[i], destinations[next], weight));
                }
            }
        }
        return edges;
    }

    private static int[] weightsFor(int[] ranks, int[] weights) {
        return Arrays.copyOf(Fault.requireEntries(weights, ranks.length, "weights"), ranks.length);
    }

    private static int[] given(int @Nullable [] ranks, String what) {
        if (ranks == null) {
            throw new Fault(MPI.ERR_ARG, "the array of " + what + " is null");
        }
        return ranks;
    }
}
