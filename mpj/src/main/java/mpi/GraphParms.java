package mpi;

/** A graph, in the form that {@link Intracomm#Create_graph} takes. */
public class GraphParms {
    /** For each node, the number of edges up to and including its own. */
    public int[] index;

    /** The neighbours of all nodes, in order. */
    public int[] edges;

    public GraphParms() {
        index = new int[0];
        edges = new int[0];
    }

    /** Returns a copy. Like MPJ Express, it does not mind where the edges lead. */
    static GraphParms checked(int[] index, int[] edges, int ranks) {
        if (Calls.entries(index, 0, "indexes").length > ranks) {
            throw new IllegalArgumentException(ranks + " ranks cannot fill a graph of " + index.length + " nodes");
        }
        int edgeCount = 0;
        for (int sum : index) {
            if (sum < edgeCount) {
                throw new IllegalArgumentException(
                        "the index counts the edges so far, but falls from " + edgeCount + " to " + sum);
            }
            edgeCount = sum;
        }
        GraphParms graph = new GraphParms();
        graph.index = index.clone();
        graph.edges = Calls.entries(edges, edgeCount, "edges").clone();
        return graph;
    }
}
