package mpi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The graph that every rank gives to {@link Intracomm#createGraph}, checked. */
final class WholeGraph {
    private final int[] index;
    private final int[] edges;
    private final @Nullable String asymmetry;

    WholeGraph(int[] index, int[] edges, int ranks) {
        this.index = Fault.requireEntries(index, 0, "indexes").clone();
        if (index.length > ranks) {
            throw new Fault(MPI.ERR_ARG, "%d ranks cannot fill a graph of %d nodes".formatted(ranks, index.length));
        }
        for (int node = 0; node < index.length; node++) {
            if (index[node] < edgesBefore(node)) {
                throw new Fault(
                        MPI.ERR_ARG,
                        "the index counts the edges so far, but falls from %d to %d at node %d"
                                .formatted(edgesBefore(node), index[node], node));
            }
        }
        int edgeCount = edgesBefore(index.length);
        this.edges = Arrays.copyOf(Fault.requireEntries(edges, edgeCount, "edges"), edgeCount);
        for (int node : this.edges) {
            requireNode(node, MPI.ERR_ARG);
        }
        asymmetry = findAsymmetry();
    }

    GraphParms parms() {
        return new GraphParms(index, edges);
    }

    int nodes() {
        return index.length;
    }

    int[] neighbors(int node) {
        requireNode(node, MPI.ERR_RANK);
        return Arrays.copyOfRange(edges, edgesBefore(node), index[node]);
    }

    /** Returns each node's partners in an exchange, of which a graph that is not symmetric has none. */
    int[][] partners() {
        int[][] partners = new int[nodes()][];
        Arrays.setAll(partners, node -> asymmetry == null ? neighbors(node) : new int[0]);
        return partners;
    }

    /** MPI lets a program make any graph, but exchange data only in one whose edges all go both ways. */
    void requireSymmetric(ErrorScope errors) throws MPIException {
        if (asymmetry != null) {
            throw errors.raise(MPI.ERR_TOPOLOGY, asymmetry + "; createDistGraph makes edges that go one way");
        }
    }

    int digest() {
        return 31 * Arrays.hashCode(index) + Arrays.hashCode(edges);
    }

    private @Nullable String findAsymmetry() {
        Map<List<Integer>, Integer> counts = new HashMap<>();
        for (int node = 0; node < nodes(); node++) {
            for (int neighbor : neighbors(node)) {
                counts.merge(List.of(node, neighbor), 1, Integer::sum);
            }
        }
        for (Map.Entry<List<Integer>, Integer> edge : counts.entrySet()) {
            List<Integer> ends = edge.getKey();
            int back = counts.getOrDefault(ends.reversed(), 0);
            if (back != edge.getValue()) {
                return "the graph has %d edges from node %d to node %d, but %d back"
                        .formatted(edge.getValue(), ends.getFirst(), ends.getLast(), back);
            }
        }
        return null;
    }

    private int edgesBefore(int node) {
        return node == 0 ? 0 : index[node - 1];
    }

    private void requireNode(int node, int errorClass) {
        if (node < 0 || node >= nodes()) {
            throw new Fault(errorClass, "%d is not a node of a graph of %d".formatted(node, nodes()));
        }
    }
}
