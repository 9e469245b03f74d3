package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

class GraphTest {
    private static final int[] NONE = {};

    @Test
    void everyRankKnowsAWholeGraphAndDuplicatesKeepIt() throws Exception {
        int[] index = {2, 3, 4};
        int[] edges = {2, 1, 0, 0, 99};
        onRanks(4, (comm, rank) -> {
            GraphComm star = comm.createGraph(index, edges, true);
            assertThat(star.isNull()).isEqualTo(rank == 3);
            assertThat(comm.createGraph(NONE, NONE, false).isNull()).isTrue();
            if (rank == 3) {
                return;
            }
            GraphComm started = star.iDup();
            started.getRequest().waitFor();
            for (GraphComm copy : List.of(star, started, star.dup(), star.clone(), star.dupWithInfo(MPI.INFO_NULL))) {
                assertThat(copy.getTopology()).isEqualTo(MPI.GRAPH);
                assertThat(gatherRanks(copy, rank == 0 ? 2 : 1)).isEqualTo(copy.getNeighbors(rank));
            }
            GraphParms parms = star.getDims();
            assertThat(IntStream.range(0, parms.getIndexCount()).map(parms::getIndex))
                    .containsExactly(2, 3, 4);
            assertThat(IntStream.range(0, parms.getEdgeCount()).map(parms::getEdge))
                    .containsExactly(2, 1, 0, 0);
            assertThat(star.getNeighbors(0)).containsExactly(2, 1);
            assertThat(star.map(new int[2], NONE)).isEqualTo(rank < 2 ? rank : MPI.UNDEFINED);
            assertFails(MPI.ERR_RANK, () -> star.getNeighbors(3));
            assertFails(MPI.ERR_TOPOLOGY, star::getDistGraphNeighbors);
        });
    }

    @Test
    void aWholeGraphWithAnEdgeOneWayCannotExchange() throws Exception {
        onRanks(2, (comm, _) -> {
            GraphComm arrow = comm.createGraph(new int[] {1, 1}, new int[] {1}, false);
            assertThat(arrow.getNeighbors(0)).containsExactly(1);
            assertFails(MPI.ERR_TOPOLOGY, () -> gatherRanks(arrow, 1));
        });
    }

    @Test
    void anInterruptDoesNotEndTheMakingOfAGraph() throws Exception {
        onRanks(2, (comm, rank) -> {
            Thread.currentThread().interrupt();
            GraphComm pair = comm.createGraph(new int[] {1, 2}, new int[] {1, 0}, false);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(gatherRanks(pair, 1)).containsExactly(1 - rank);
        });
    }

    @Test
    void oneRankMayGiveAllTheEdges() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] sources = rank == 2 ? new int[] {0, 1} : NONE;
            int[] degrees = {3, 1};
            int[] destinations = {1, 2, 1, 2};
            int[] weights = {5, 6, 7, 8};
            GraphComm graph = comm.createDistGraph(sources, degrees, destinations, weights, MPI.INFO_NULL, false);
            DistGraphNeighbors own = graph.dup().getDistGraphNeighbors();
            int[] sent = IntStream.range(0, own.getOutDegree())
                    .map(own::getDestinationWeight)
                    .toArray();
            int[] got = new int[own.getInDegree()];
            graph.neighborAllToAll(sent, 1, MPI.INT, got, 1, MPI.INT);
            assertThat(got)
                    .isEqualTo(new int[][] {{}, {5, 7}, {6, 8}}[rank])
                    .isEqualTo(IntStream.range(0, got.length)
                            .map(own::getSourceWeight)
                            .toArray());
            assertThat(own.isWeighted()).isTrue();
            assertThat(graph.getTopology()).isEqualTo(MPI.DIST_GRAPH);
            assertFails(MPI.ERR_TOPOLOGY, graph::getDims);
            assertFails(MPI.ERR_TOPOLOGY, () -> graph.getNeighbors(0));

            GraphComm plain = comm.createDistGraph(sources, degrees, destinations, MPI.INFO_NULL, false);
            assertThat(plain.getDistGraphNeighbors().isWeighted()).isFalse();
            assertThat(gatherRanks(plain, got.length)).isEqualTo(new int[][] {{}, {0, 0}, {0, 1}}[rank]);
        });
    }

    @Test
    void adjacentRanksSendAndReceiveDifferentNumbersOfBlocks() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] sources = rank == 0 ? new int[] {2, 1} : NONE;
            int[] destinations = rank == 0 ? NONE : new int[] {0};
            GraphComm graph = comm.createDistGraphAdjacent(sources, destinations, MPI.INFO_NULL, false);
            int[] mine = {rank, 10 * rank};
            int[] got = new int[3];
            int[] counts = {2, 1};
            int[] places = {1, 0};
            graph.iNeighborAllToAllv(mine, new int[] {rank}, new int[1], MPI.INT, got, counts, places, MPI.INT)
                    .waitFor();
            assertThat(got).isEqualTo(rank == 0 ? new int[] {1, 2, 20} : new int[3]);
            int[] gathered = new int[3];
            graph.neighborAllGatherv(mine, rank, MPI.INT, gathered, counts, places, MPI.INT);
            assertThat(gathered).isEqualTo(got);

            DistGraphNeighbors own = comm.createDistGraphAdjacent(
                            sources, new int[] {4, 5}, destinations, new int[] {6}, MPI.INFO_NULL, false)
                    .getDistGraphNeighbors();
            assertThat(
                            rank == 0
                                    ? List.of(own.getSource(1), own.getSourceWeight(1))
                                    : List.of(own.getDestination(0), own.getDestinationWeight(0)))
                    .isEqualTo(rank == 0 ? List.of(1, 5) : List.of(0, 6));
        });
    }

    @Test
    void oneRanksMistakeFailsAll() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] zero = rank == 1 ? new int[] {0} : NONE;
            assertFails(MPI.ERR_ARG, () -> comm.createGraph(new int[4], NONE, false));
            assertFails(MPI.ERR_ARG, () -> comm.createGraph(new int[] {1, rank}, new int[2], false));
            assertFails(MPI.ERR_ARG, () -> comm.createGraph(new int[] {1}, new int[] {rank}, false));
            assertFails(MPI.ERR_NOT_SAME, () -> comm.createGraph(zero, NONE, false));
            assertFails(MPI.ERR_ARG, () -> comm.createDistGraph(zero, new int[] {2}, zero, MPI.INFO_NULL, false));
            assertFails(MPI.ERR_ARG, () -> comm.createDistGraphAdjacent(zero, NONE, MPI.INFO_NULL, false));
            assertFails(MPI.ERR_ARG, () -> comm.createDistGraphAdjacent(zero, NONE, zero, zero, MPI.INFO_NULL, false));
        });
    }

    private static int[] gatherRanks(GraphComm graph, int sources) throws MPIException {
        int[] got = new int[sources];
        Arrays.fill(got, -1);
        graph.neighborAllGather(new int[] {graph.getRank()}, 1, MPI.INT, got, 1, MPI.INT);
        return got;
    }
}
