package io.tandem.compat;

import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import mpi.MPI;
import org.junit.jupiter.api.Test;

class OverlapTest {
    private static final int[] ONES = {1, 1, 1};
    private static final int[] DISPLS = {0, 1, 2};

    @Test
    void aRankMayGatherFromASliceOfItsDirectResult() throws Exception {
        onRanks(3, (comm, rank) -> {
            IntBuffer all = ints(0, 0, 0).put(rank, 10 + rank);
            comm.allGather(MPI.slice(all, rank), 1, MPI.INT, all, 1, MPI.INT);
            assertThat(contents(all)).containsExactly(10, 11, 12);
            all.put(rank, 20 + rank);
            comm.iAllGatherv(MPI.slice(all, rank), 1, MPI.INT, all, ONES, DISPLS, MPI.INT)
                    .waitFor();
            assertThat(contents(all)).containsExactly(20, 21, 22);
        });
    }

    @Test
    void aRankMayReceiveIntoASliceOfWhatItSends() throws Exception {
        onRanks(3, (comm, rank) -> {
            IntBuffer parts = ints(10 * rank, 10 * rank + 1, 10 * rank + 2);
            comm.scatterv(parts, ONES, DISPLS, MPI.INT, MPI.slice(parts, 2), 1, MPI.INT, 1);
            assertThat(parts.get(2)).isEqualTo(10 + rank);
            IntBuffer row = ints(rank, rank, rank);
            comm.allToAllv(row, ONES, DISPLS, MPI.INT, MPI.slice(row, 0), ONES, DISPLS, MPI.INT);
            assertThat(contents(row)).containsExactly(0, 1, 2);
            comm.sendRecv(row, 2, MPI.INT, (rank + 1) % 3, 0, MPI.slice(row, 1), 2, MPI.INT, (rank + 2) % 3, 0);
            assertThat(contents(row)).containsExactly(0, 0, 1);
        });
    }

    @Test
    void aReductionMayOverwriteItsOperands() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] values = {1, rank, 0};
            comm.allReduce(values, MPI.slice(values, 1), 2, MPI.INT, MPI.SUM);
            assertThat(values).containsExactly(1, 3, 3);
            IntBuffer direct = ints(5, rank + 1, 0);
            comm.scan(MPI.slice(direct, 1), MPI.slice(direct, rank == 1 ? 1 : 2), 1, MPI.INT, MPI.PROD);
            assertThat(direct.get(rank == 1 ? 1 : 2)).isEqualTo(new int[] {1, 2, 6}[rank]);
        });
    }
}
