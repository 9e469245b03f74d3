package io.tandem;

import io.tandem.internal.graph.Adjacency;
import io.tandem.internal.graph.Neighbors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's ranks as the nodes of a directed graph. Each rank keeps only its own edges. An edge may lead from a
 * rank to itself, and several may join the same two ranks. Weights are kept for the program, and are 1 unless given.
 *
 * {@snippet :
 * try (Graph graph = Graph.sendingTo(world, readersOfMyBorder)) {
 *     double[] theirs = new double[graph.inDegree()];
 *     graph.neighborAllgather(graph.communicator(), Span.of(mine), Blocks.even(Span.of(theirs), graph.inDegree()));
 * }
 * }
 *
 * <p>Making a graph is collective, and gives it a communicator of its own in which ranks keep their numbers. If any rank
 * names a rank that does not exist, or an edge that the other end has left out, every rank gets an {@link
 * IllegalArgumentException}.
 */
public final class Graph implements Topology {
    /** A way for blocks to go from one rank to another. */
    public record Edge(int source, int destination, int weight) {
        /** Makes an edge of weight 1. */
        public Edge(int source, int destination) {
            this(source, destination, 1);
        }

        private boolean fits(int size) {
            return (source | destination | weight) >= 0 && Math.max(source, destination) < size;
        }
    }

    private final Communicator communicator;
    private final Adjacency edges;

    private Graph(Communicator communicator, Adjacency edges) {
        this.communicator = communicator;
        this.edges = edges;
    }

    /**
     * Makes a graph of the first ranks of {@code parent}, whose edges all go both ways.
     *
     * @param neighbors for each rank of the graph, those that it sends to and receives from
     * @return nothing on the ranks that the graph has no node for
     */
    public static Optional<Graph> create(Communicator parent, int[][] neighbors) {
        int nodes = neighbors.length;
        Adjacency.refuseTogether(
                parent,
                nodes <= parent.size()
                        ? Optional.empty()
                        : Optional.of("gave %d nodes, but there are %d ranks".formatted(nodes, parent.size())));
        boolean inside = parent.rank() < nodes;
        Neighbors own = Neighbors.unweighted(inside ? neighbors[parent.rank()] : new int[0]);
        Adjacency edges = new Adjacency(own, own);
        edges.verify(parent, nodes);
        Communicator part = parent.split(inside ? 0 : 1, parent.rank());
        if (!inside) {
            part.close();
            return Optional.empty();
        }
        return Optional.of(new Graph(part, edges));
    }

    /**
     * Makes a graph in which each rank names the ranks that it receives from and those that it sends to, in the order of its
     * blocks. {@link Communicator#NULL_RANK} stands for a block that is not moved.
     */
    public static Graph adjacent(Communicator parent, int[] sources, int[] destinations) {
        return adjacent(parent, new Adjacency(Neighbors.unweighted(sources), Neighbors.unweighted(destinations)));
    }

    /** As {@link #adjacent(Communicator, int[], int[])}, with a weight for each edge. */
    public static Graph adjacent(
            Communicator parent, int[] sources, int[] sourceWeights, int[] destinations, int[] destinationWeights) {
        return adjacent(
                parent,
                new Adjacency(
                        Neighbors.copyOf(sources, sourceWeights), Neighbors.copyOf(destinations, destinationWeights)));
    }

    /** Makes a graph in which each rank names only the ranks that it sends to. It learns its sources, in rank order. */
    public static Graph sendingTo(Communicator parent, int... destinations) {
        return ofEdges(
                parent,
                Arrays.stream(destinations)
                        .mapToObj(destination -> new Edge(parent.rank(), destination))
                        .toList());
    }

    /**
     * Makes a graph of all the edges that the ranks give, which need not be their own. A rank's edges are ordered by the
     * rank that gave them, and then as in that rank's list.
     */
    public static Graph ofEdges(Communicator parent, List<Edge> edges) {
        int size = parent.size();
        Adjacency.refuseTogether(
                parent,
                edges.stream()
                        .filter(edge -> !edge.fits(size))
                        .findFirst()
                        .map(edge -> "gave %s, but the ranks are 0 to %d and no weight may be negative"
                                .formatted(edge, size - 1)));
        Adjacency own = Adjacency.ofEdges(
                parent,
                edges.stream()
                        .flatMapToInt(edge -> IntStream.of(edge.source, edge.destination, edge.weight))
                        .toArray());
        return new Graph(parent.duplicate(), own);
    }

    /** Returns the same edges on a duplicate of this graph's communicator, which it takes over. Involves no other rank. */
    public Graph over(Communicator duplicate) {
        if (duplicate.size() != communicator.size() || duplicate.rank() != communicator.rank()) {
            throw new IllegalArgumentException("rank %d of a graph of %d cannot become rank %d of %d"
                    .formatted(communicator.rank(), communicator.size(), duplicate.rank(), duplicate.size()));
        }
        return new Graph(duplicate, edges);
    }

    @Override
    public Communicator communicator() {
        return communicator;
    }

    @Override
    public int inDegree() {
        return edges.sources().ranks().length;
    }

    @Override
    public int outDegree() {
        return edges.destinations().ranks().length;
    }

    /** Returns the ranks that this rank receives from, in the order of its blocks. */
    public int[] sources() {
        return edges.sources().ranks().clone();
    }

    /** Returns the weights of the edges from the {@link #sources}. */
    public int[] sourceWeights() {
        return edges.sources().weights().clone();
    }

    /** Returns the ranks that this rank sends to, in the order of its blocks. */
    public int[] destinations() {
        return edges.destinations().ranks().clone();
    }

    /** Returns the weights of the edges to the {@link #destinations}. */
    public int[] destinationWeights() {
        return edges.destinations().weights().clone();
    }

    /**
     * Collective: sends block i to the i-th of the {@link #destinations}, and receives block j from the j-th of the {@link
     * #sources}. Where several edges join two ranks, their blocks meet in order.
     */
    @Override
    public <R extends @Nullable Object> R neighborAlltoall(Collectives<R> form, Blocks send, Blocks receive) {
        return form.neighborAlltoall(
                edges.destinations().ranks(), send, edges.sources().ranks(), receive);
    }

    @Override
    public String toString() {
        return "Graph[from %s to %s]".formatted(Arrays.toString(sources()), Arrays.toString(destinations()));
    }

    private static Graph adjacent(Communicator parent, Adjacency edges) {
        edges.verify(parent, parent.size());
        return new Graph(parent.duplicate(), edges);
    }
}
