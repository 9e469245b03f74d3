package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class CommunicatorsTest {
    @Test
    void groupsMakeCommunicators() {
        Ranks.run(4, world -> {
            Group all = world.Group();
            Group odd = all.Range_incl(new int[][] {{3, 0, -2}});
            assertThat(Group.Translate_ranks(all, new int[] {0, 1, 3}, odd)).containsExactly(MPI.UNDEFINED, 1, 0);
            assertThat(Group.Compare(odd, all.Excl(new int[] {0, 2}))).isEqualTo(MPI.SIMILAR);
            assertThat(Group.Difference(odd, all)).isSameAs(MPI.GROUP_EMPTY);
            Intracomm made = world.Create(odd);
            assertThat(made.Rank()).isEqualTo(new int[] {MPI.UNDEFINED, 1, MPI.UNDEFINED, 0}[world.Rank()]);
            assertThat(made.Size()).isEqualTo(2);
            assertThat(made.Is_null()).isEqualTo(world.Rank() % 2 == 0);
            assertThat(Comm.Compare(world, (Comm) world.clone())).isEqualTo(MPI.CONGRUENT);
            assertThat(Comm.Compare(world, world.Split(MPI.UNDEFINED, -world.Rank())))
                    .isEqualTo(MPI.SIMILAR);
            assertThat(world.Attr_get(MPI.HOST)).isEqualTo(MPI.PROC_NULL);
        });
    }

    @Test
    void anIntercommunicatorCarriesObjectsAndMerges() {
        Ranks.run(4, world -> {
            int side = world.Rank() % 2;
            Intercomm first = world.Create_intercomm(world.Split(side, 0), 0, 1 - side, 7);
            Intercomm bridge = (Intercomm) first.clone();
            first.Free();
            int[][] rows = {{world.Rank()}};
            bridge.Sendrecv_replace(rows, 0, 1, MPI.OBJECT, bridge.Rank(), 0, MPI.ANY_SOURCE, 0);
            assertThat(rows[0]).containsExactly(world.Rank() ^ 1);
            assertThat(bridge.Remote_size()).isEqualTo(2);
            assertThat(bridge.Merge(side == 0).Rank()).isEqualTo(2 * (1 - side) + world.Rank() / 2);
        });
    }

    @Test
    void topologiesLeaveOutTheLastRanks() {
        int[] dims = new int[2];
        Cartcomm.Dims_create(4, dims);
        Ranks.run(5, world -> {
            Cartcomm grid = world.Create_cart(dims, new boolean[] {true, false}, true);
            Graphcomm graph = world.Create_graph(new int[] {2, 3, 4, 4}, new int[] {1, 2, 0, 0}, false);
            assertThatThrownBy(() -> world.Create_cart(new int[] {6}, new boolean[1], false))
                    .isInstanceOf(MPIException.class);
            int rank = world.Rank();
            if (rank == 4) {
                assertThat(grid).isNull();
                assertThat(graph).isNull();
                return;
            }
            assertThat(((Cartcomm) grid.clone()).Get().coords).containsExactly(rank / 2, rank % 2);
            assertThat(grid.Shift(0, 1).rank_source).isEqualTo(rank ^ 2);
            assertThat(grid.Shift(1, 1).rank_dest).isEqualTo(rank % 2 == 0 ? rank + 1 : -1);
            assertThat(grid.Rank(new int[] {-1, 1})).isEqualTo(3);
            assertThat(grid.Sub(new boolean[] {true, false}).Rank()).isEqualTo(rank / 2);
            assertThat(grid.Sub(new boolean[2]).Get().dims).containsExactly(1);
            assertThat(((Graphcomm) graph.clone()).Neighbours(0)).containsExactly(1, 2);
            assertThat(graph.Neighbours(3)).isEmpty();
        });
    }
}
