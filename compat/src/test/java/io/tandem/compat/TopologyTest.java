package io.tandem.compat;

import static io.tandem.compat.Form.inEveryForm;
import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mpi.CartComm;
import mpi.CartParms;
import mpi.Comm;
import mpi.MPI;
import mpi.ShiftParms;
import org.junit.jupiter.api.Test;

class TopologyTest {
    @Test
    void createDimsFillsTheZeros() throws Exception {
        Ranks.initialize();
        int[] dims = {0, 3, 0};
        CartComm.createDims(24, dims);
        assertThat(dims).containsExactly(4, 3, 2);
        assertFails(MPI.ERR_DIMS, () -> CartComm.createDims(7, new int[] {0, 3}));
        assertFails(MPI.ERR_DIMS, () -> CartComm.createDims(6, new int[] {-1, 0}));
    }

    @Test
    void gridPlacesTheFirstRanksInRowMajorOrder() throws Exception {
        onRanks(7, (comm, rank) -> {
            CartComm grid = comm.createCart(new int[] {2, 3}, new boolean[] {false, true, true}, true);
            assertThat(grid.isNull()).isEqualTo(rank == 6);
            assertThat(comm.getTopology()).isEqualTo(MPI.UNDEFINED);
            assertFails(MPI.ERR_ARG, () -> comm.createCart(new int[] {8}, new boolean[1], false));
            if (rank == 6) {
                return;
            }
            assertThat(grid.getTopology()).isEqualTo(MPI.CART);
            CartParms shape = grid.getTopo();
            assertThat(List.of(shape.getDimCount(), shape.getDim(0), shape.getDim(1)))
                    .containsExactly(2, 2, 3);
            assertThat(List.of(shape.getPeriod(0), shape.getPeriod(1))).containsExactly(false, true);
            assertThat(grid.getCoords(rank))
                    .containsExactly(rank / 3, rank % 3)
                    .containsExactly(shape.getCoord(0), shape.getCoord(1));
            assertThat(grid.getRank(new int[] {1, -1, 99})).isEqualTo(5);
            ShiftParms down = grid.shift(0, 1);
            assertThat(down.getRankSource()).isEqualTo(rank < 3 ? MPI.PROC_NULL : rank - 3);
            assertThat(down.getRankDest()).isEqualTo(rank < 3 ? rank + 3 : MPI.PROC_NULL);
            assertThat(grid.shift(1, -4).getRankDest()).isEqualTo(rank / 3 * 3 + (rank + 2) % 3);
            assertThat(grid.map(new int[] {2, 2}, new boolean[2])).isEqualTo(rank < 4 ? rank : MPI.UNDEFINED);
            assertFails(MPI.ERR_ARG, () -> grid.getRank(new int[] {2, 0}));
            assertFails(MPI.ERR_RANK, () -> grid.getCoords(6));
            assertFails(MPI.ERR_DIMS, () -> grid.shift(2, 1));
            assertFails(MPI.ERR_DIMS, () -> grid.map(new int[] {7}, new boolean[1]));

            CartComm row = grid.sub(new boolean[] {false, true});
            assertThat(List.of(row.getRank(), row.getSize(), row.getTopo().getDimCount()))
                    .containsExactly(rank % 3, 3, 1);
            CartComm point = grid.sub(new boolean[2]);
            assertThat(List.of(point.getSize(), point.getTopo().getDimCount())).containsExactly(1, 0);
        });
    }

    @Test
    void duplicatesKeepTheGridAndSplitsDoNot() throws Exception {
        onRanks(3, (comm, rank) -> {
            CartComm ring = comm.createCart(new int[] {3}, new boolean[] {true}, false);
            CartComm started = ring.iDup();
            started.getRequest().waitFor();
            for (CartComm copy : List.of(started, ring.dup(), ring.clone(), ring.dupWithInfo(MPI.INFO_NULL))) {
                assertThat(Comm.compare(copy, ring)).isEqualTo(MPI.CONGRUENT);
                assertThat(copy.shift(0, 1).getRankDest()).isEqualTo((rank + 1) % 3);
            }
            assertThat(ring.split(0, 0).getTopology()).isEqualTo(MPI.UNDEFINED);
        });
    }

    @Test
    void neighboursComeBelowThenAboveAndEdgesStayUntouched() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            CartComm line = comm.createCart(new int[] {3}, new boolean[] {false}, false);
            int[] mine = {10 * rank, 10 * rank + 1};
            int[] blank = {-1, -1};
            int[] ones = {1, 1};
            int[] straight = {0, 1};
            int[] crossed = {1, 0};
            int below = rank == 0 ? -1 : 10 * (rank - 1);
            int above = rank == 2 ? -1 : 10 * (rank + 1);
            int[] gathered = form.run(
                    mine,
                    blank,
                    (s, r) -> line.neighborAllGather(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> line.iNeighborAllGather(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> line.iNeighborAllGather(s, 1, MPI.INT, r, 1, MPI.INT));
            int[] placed = form.run(
                    mine,
                    blank,
                    (s, r) -> line.neighborAllGatherv(s, 1, MPI.INT, r, ones, crossed, MPI.INT),
                    (s, r) -> line.iNeighborAllGatherv(s, 1, MPI.INT, r, ones, crossed, MPI.INT),
                    (s, r) -> line.iNeighborAllGatherv(s, 1, MPI.INT, r, ones, crossed, MPI.INT));
            int[] exchanged = form.run(
                    mine,
                    blank,
                    (s, r) -> line.neighborAllToAll(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> line.iNeighborAllToAll(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> line.iNeighborAllToAll(s, 1, MPI.INT, r, 1, MPI.INT));
            int[] both = form.run(
                    mine,
                    blank,
                    (s, r) -> line.neighborAllToAllv(s, ones, straight, MPI.INT, r, ones, crossed, MPI.INT),
                    (s, r) -> line.iNeighborAllToAllv(s, ones, straight, MPI.INT, r, ones, crossed, MPI.INT),
                    (s, r) -> line.iNeighborAllToAllv(s, ones, straight, MPI.INT, r, ones, crossed, MPI.INT));
            assertThat(gathered).containsExactly(below, above);
            assertThat(placed).containsExactly(above, below);
            assertThat(exchanged).containsExactly(rank == 0 ? -1 : below + 1, above);
            assertThat(both).containsExactly(exchanged[1], exchanged[0]);
        });
    }

    @Test
    void rankThatIsItsOwnNeighbourGetsEachSideFromTheOther() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] got = new int[2];
            comm.createCart(new int[] {1}, new boolean[] {true}, false)
                    .neighborAllToAll(new int[] {1, 2}, 1, MPI.INT, got, 1, MPI.INT);
            assertThat(got).containsExactly(2, 1);
        });
    }
}
