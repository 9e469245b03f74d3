package mpi;

import io.tandem.Graph;

/** One rank's edges in a distributed graph, in the order of its blocks. Without weights, each weighs 1. */
public final class DistGraphNeighbors {
    private final int[] sources;
    private final int[] sourceWeights;
    private final int[] destinations;
    private final int[] destinationWeights;
    private final boolean weighted;

    DistGraphNeighbors(Graph graph, boolean weighted) {
        sources = graph.sources();
        sourceWeights = graph.sourceWeights();
        destinations = graph.destinations();
        destinationWeights = graph.destinationWeights();
        this.weighted = weighted;
    }

    /** Returns the number of edges that lead to the rank. */
    public int getInDegree() {
        return sources.length;
    }

    /** Returns the number of edges that leave it. */
    public int getOutDegree() {
        return destinations.length;
    }

    /** Returns whether the graph was made with weights. */
    public boolean isWeighted() {
        return weighted;
    }

    /** Returns the rank that block i comes from. */
    public int getSource(int i) {
        return sources[i];
    }

    /** Returns the weight of the edge from source i. */
    public int getSourceWeight(int i) {
        return sourceWeights[i];
    }

    /** Returns the rank that block i goes to. */
    public int getDestination(int i) {
        return destinations[i];
    }

    /** Returns the weight of the edge to destination i. */
    public int getDestinationWeight(int i) {
        return destinationWeights[i];
    }
}
