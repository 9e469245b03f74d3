package io.tandem.internal.graph;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Graph.Edge;
import io.tandem.Reduction;
import io.tandem.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * One rank's edges in a graph. The methods that take a communicator are collective. If one rank has made a mistake they
 * throw on all, since the others would otherwise wait for it in an exchange.
 */
public record Adjacency(Neighbors sources, Neighbors destinations) {
    private static final int INTS_PER_EDGE = 3;

    /** Tells both ends of each edge. They get the edges in one order: by the rank that named them, then as it did. */
    public static Adjacency ofEdges(Communicator ranks, List<Edge> edges) {
        int size = ranks.size();
        refuseTogether(
                ranks,
                edges.stream()
                        .filter(edge -> !fits(edge, size))
                        .findFirst()
                        .map(edge -> "gave %s, but the ranks are 0 to %d and no weight may be negative"
                                .formatted(edge, size - 1)));
        IntStream.Builder[] byEnd = new IntStream.Builder[size];
        Arrays.setAll(byEnd, _ -> IntStream.builder());
        for (Edge edge : edges) {
            IntStream.of(edge.source(), edge.destination())
                    .distinct()
                    .forEach(end -> byEnd[end]
                            .add(edge.source())
                            .add(edge.destination())
                            .add(edge.weight()));
        }
        Span[] blocks = new Span[size];
        Arrays.setAll(blocks, end -> Span.of(byEnd[end].build().toArray()));
        int[] told = ranks.shuffle(Blocks.of(blocks), int[]::new).values();
        List<Edge> own = new ArrayList<>();
        for (int at = 0; at < told.length; at += INTS_PER_EDGE) {
            own.add(new Edge(told[at], told[at + 1], told[at + 2]));
        }
        return new Adjacency(
                farEnds(own, ranks.rank(), Edge::destination, Edge::source),
                farEnds(own, ranks.rank(), Edge::source, Edge::destination));
    }

    /** Throws on every rank if any has a mistake to report, with that of the lowest. */
    public static void refuseTogether(Communicator ranks, Optional<String> mistake) {
        int first = ranks.allreduce(mistake.isPresent() ? ranks.rank() : ranks.size(), Reduction.MIN);
        if (first < ranks.size()) {
            char[] own = mistake.orElse("").toCharArray();
            int[] length = {own.length};
            ranks.broadcast(Span.of(length), first);
            char[] text = Arrays.copyOf(own, length[0]);
            ranks.broadcast(Span.of(text), first);
            throw new IllegalArgumentException("cannot make the graph: rank " + first + " " + new String(text));
        }
    }

    /** Says what is wrong with these edges in a graph of so many ranks, if anything is. */
    private Optional<String> mistake(int size) {
        return sources.mistake("source", size).or(() -> destinations.mistake("destination", size));
    }

    /** Checks that the edges stay among the first {@code nodes} ranks, and that both ends have named each. */
    public void verify(Communicator ranks, int nodes) {
        refuseTogether(ranks, mistake(nodes));
        int[] coming = new int[ranks.size()];
        ranks.alltoall(Span.of(destinations.counts(ranks.size())), Span.of(coming));
        int[] expected = sources.counts(ranks.size());
        int peer = Arrays.mismatch(expected, coming);
        refuseTogether(
                ranks,
                peer < 0
                        ? Optional.empty()
                        : Optional.of("names %d edges from rank %d, which names %d edges to it"
                                .formatted(expected[peer], peer, coming[peer])));
    }

    private static boolean fits(Edge edge, int size) {
        return (edge.source() | edge.destination() | edge.weight()) >= 0
                && Math.max(edge.source(), edge.destination()) < size;
    }

    private static Neighbors farEnds(List<Edge> edges, int rank, ToIntFunction<Edge> near, ToIntFunction<Edge> far) {
        List<Edge> own =
                edges.stream().filter(edge -> near.applyAsInt(edge) == rank).toList();
        return new Neighbors(
                own.stream().mapToInt(far).toArray(),
                own.stream().mapToInt(Edge::weight).toArray());
    }
}
