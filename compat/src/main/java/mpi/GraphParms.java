package mpi;

/** A whole graph, as {@link Intracomm#createGraph} was given it. */
public final class GraphParms {
    private final int[] index;
    private final int[] edges;

    GraphParms(int[] index, int[] edges) {
        this.index = index;
        this.edges = edges;
    }

    /** Returns the number of nodes. */
    public int getIndexCount() {
        return index.length;
    }

    /** Returns how many edges leave the nodes 0 to i. */
    public int getIndex(int i) {
        return index[i];
    }

    /** Returns the number of edges. */
    public int getEdgeCount() {
        return edges.length;
    }

    /** Returns the node that edge i leads to. Node 0's edges come first, then node 1's. */
    public int getEdge(int i) {
        return edges[i];
    }
}
