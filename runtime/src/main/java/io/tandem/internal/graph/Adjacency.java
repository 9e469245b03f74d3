package io.tandem.internal.graph;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.Span;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One rank's edges in a graph. The methods that take a communicator are collective. If one rank has made a mistake they
 * throw on all, since the others would otherwise wait for it in an exchange.
 */
public record Adjacency(Neighbors sources, Neighbors destinations) {
    private static final int SOURCE = 0;
    private static final int DESTINATION = 1;
    private static final int WEIGHT = 2;
    private static final int INTS_PER_EDGE = 3;

    /**
     * Tells both ends of each edge. They get the edges in one order: by the rank that named them, then as it did.
     *
     * @param edges the source, destination and weight of each in turn
     */
    public static Adjacency ofEdges(Communicator ranks, int[] edges) {
        IntStream.Builder[] byEnd = new IntStream.Builder[ranks.size()];
        Arrays.setAll(byEnd, _ -> IntStream.builder());
        for (int at = 0; at < edges.length; at += INTS_PER_EDGE) {
            for (int end : IntStream.of(edges[at + SOURCE], edges[at + DESTINATION])
                    .distinct()
                    .toArray()) {
                Arrays.stream(edges, at, at + INTS_PER_EDGE).forEach(byEnd[end]);
            }
        }
        Span[] blocks = new Span[ranks.size()];
        Arrays.setAll(blocks, end -> Span.of(byEnd[end].build().toArray()));
        int[] told = ranks.shuffle(Blocks.of(blocks), int[]::new).values();
        return new Adjacency(
                farEnds(told, ranks.rank(), DESTINATION, SOURCE), farEnds(told, ranks.rank(), SOURCE, DESTINATION));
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

    private static Neighbors farEnds(int[] edges, int rank, int near, int far) {
        int[] own = IntStream.iterate(0, at -> at < edges.length, at -> at + INTS_PER_EDGE)
                .filter(at -> edges[at + near] == rank)
                .toArray();
        return new Neighbors(
                Arrays.stream(own).map(at -> edges[at + far]).toArray(),
                Arrays.stream(own).map(at -> edges[at + WEIGHT]).toArray());
    }
}
