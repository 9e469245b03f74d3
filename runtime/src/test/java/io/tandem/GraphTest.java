package io.tandem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tandem.Graph.Edge;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Test
    void eachEdgeOfARandomGraphCarriesItsOwnBlock() {
        Tandem.runLocal(5, session -> {
            Communicator world = session.world();
            Random random = new Random(3);
            for (int round = 0; round < 20; round++) {
                List<Edge> all = IntStream.range(0, round)
                        .mapToObj(weight -> new Edge(random.nextInt(5), random.nextInt(5), weight))
                        .toList();
                Range mine = Range.block(all.size(), world.rank(), 5);
                try (Graph graph = Graph.ofEdges(world, all.subList((int) mine.start(), (int) mine.end()))) {
                    List<Edge> coming = all.stream()
                            .filter(edge -> edge.destination() == world.rank())
                            .toList();
                    int[] got = new int[graph.inDegree()];
                    graph.neighborAlltoall(
                                    graph.communicator().start(),
                                    Blocks.even(Span.of(graph.destinationWeights()), graph.outDegree()),
                                    Blocks.even(Span.of(got), got.length))
                            .await();
                    assertThat(graph.sources())
                            .isEqualTo(coming.stream().mapToInt(Edge::source).toArray());
                    assertThat(got)
                            .isEqualTo(graph.sourceWeights())
                            .isEqualTo(coming.stream().mapToInt(Edge::weight).toArray());
                }
            }
        });
    }

    @Test
    void ranksLearnWhoSendsToThem() {
        Tandem.runLocal(4, session -> {
            int rank = session.rank();
            try (Graph graph =
                    Graph.sendingTo(session.world(), IntStream.range(0, rank).toArray())) {
                assertThat(gatherRanks(graph))
                        .isEqualTo(IntStream.range(rank + 1, 4).toArray());
                assertThat(graph.destinations()).hasSize(rank);
            }
        });
    }

    @Test
    void adjacentRanksKeepTheirOwnOrder() {
        Tandem.runLocal(3, session -> {
            int rank = session.rank();
            int[] sources = {(rank + 2) % 3, Communicator.NULL_RANK, rank};
            int[] destinations = {rank, (rank + 1) % 3};
            try (Graph graph = Graph.adjacent(session.world(), sources, destinations);
                    Graph twin = graph.over(graph.communicator().duplicate())) {
                assertThat(gatherRanks(twin)).containsExactly(sources[0], -1, rank);
                assertThat(graph.sourceWeights()).containsOnly(1);
                assertThatIllegalArgumentException().isThrownBy(() -> graph.over(session.self()));
            }
        });
    }

    @Test
    void aWholeGraphTakesTheFirstRanks() {
        int[][] star = {{2, 1}, {0}, {0}};
        Tandem.runLocal(4, session -> {
            Optional<Graph> graph = Graph.create(session.world(), star);
            assertThat(graph.isPresent()).isEqualTo(session.rank() < 3);
            graph.ifPresent(nodes -> assertThat(gatherRanks(nodes)).isEqualTo(star[session.rank()]));
        });
    }

    @Test
    void oneRanksMistakeIsToldToAll() {
        Tandem.runLocal(3, session -> {
            Communicator world = session.world();
            int[] none = {};
            int[] zero = session.rank() == 1 ? new int[] {0} : none;
            int[] three = session.rank() == 1 ? new int[] {3} : none;
            assertRefused(() -> Graph.adjacent(world, zero, none), "rank 1 names 1 edges from rank 0, which names 0");
            assertRefused(() -> Graph.adjacent(world, none, three), "rank 1 gave the destination 3");
            assertRefused(() -> Graph.adjacent(world, zero, none, none, none), "rank 1 gave 1 sources but 0 weights");
            assertRefused(() -> Graph.sendingTo(world, three), "rank 1 gave Edge[source=1, destination=3");
            assertRefused(() -> Graph.ofEdges(world, List.of(new Edge(0, 1, -1))), "weight=-1");
            assertRefused(() -> Graph.create(world, new int[4][0]), "4 nodes");
            assertRefused(() -> Graph.create(world, new int[][] {{1}, {}}), "rank 0 names 1 edges from rank 1");
            assertThat(world.allreduce(1, Reduction.SUM)).isEqualTo(3);
        });
    }

    private static void assertRefused(Runnable call, String cause) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
    }

    private static int[] gatherRanks(Graph graph) {
        Communicator ranks = graph.communicator();
        int[] got = new int[graph.inDegree()];
        Arrays.fill(got, -1);
        graph.neighborAllgather(ranks.plan(), Span.of(new int[] {ranks.rank()}), Blocks.even(Span.of(got), got.length))
                .run();
        return got;
    }
}
