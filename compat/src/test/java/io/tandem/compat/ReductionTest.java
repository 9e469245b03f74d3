package io.tandem.compat;

import static io.tandem.compat.Form.inEveryForm;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import mpi.MPI;
import org.junit.jupiter.api.Test;

class ReductionTest {
    @Test
    void reduceCombinesAtTheRootAlone() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] mine = {1 << rank};
            int[] got = form.run(
                    mine,
                    new int[rank == 3 ? 1 : 0],
                    (s, r) -> comm.reduce(s, r, 1, MPI.INT, MPI.SUM, 3),
                    (s, r) -> comm.iReduce(s, r, 1, MPI.INT, MPI.SUM, 3),
                    (s, r) -> comm.iReduce(s, r, 1, MPI.INT, MPI.SUM, 3));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.reduce(r, 1, MPI.INT, MPI.SUM, 3),
                    (_, r) -> comm.iReduce(r, 1, MPI.INT, MPI.SUM, 3),
                    (_, r) -> comm.iReduce(r, 1, MPI.INT, MPI.SUM, 3));
            assertThat(got).isEqualTo(rank == 3 ? new int[] {31} : new int[0]);
            assertThat(inPlace).containsExactly(rank == 3 ? 31 : 1 << rank);
        });
    }

    @Test
    void allReduceCombinesEverywhere() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] mine = {1 << rank};
            int[] got = form.run(
                    mine,
                    new int[1],
                    (s, r) -> comm.allReduce(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iAllReduce(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iAllReduce(s, r, 1, MPI.INT, MPI.SUM));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.allReduce(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iAllReduce(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iAllReduce(r, 1, MPI.INT, MPI.SUM));
            assertThat(got).containsExactly(31).isEqualTo(inPlace);
        });
    }

    @Test
    void reduceScatterDealsUnequalParts() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] mine = {rank, 10 * rank, 100 * rank};
            int[] counts = {1, 0, 2};
            int[] got = form.run(
                    mine,
                    new int[counts[rank]],
                    (s, r) -> comm.reduceScatter(s, r, counts, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iReduceScatter(s, r, counts, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iReduceScatter(s, r, counts, MPI.INT, MPI.SUM));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.reduceScatter(r, counts, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iReduceScatter(r, counts, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iReduceScatter(r, counts, MPI.INT, MPI.SUM));
            assertThat(got)
                    .isEqualTo(new int[][] {{3}, {}, {30, 300}}[rank])
                    .isEqualTo(Arrays.copyOf(inPlace, counts[rank]));
        });
    }

    @Test
    void reduceScatterBlockDealsEqualParts() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] mine = {rank, 2 * rank, 3 * rank};
            int[] got = form.run(
                    mine,
                    new int[1],
                    (s, r) -> comm.reduceScatterBlock(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iReduceScatterBlock(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iReduceScatterBlock(s, r, 1, MPI.INT, MPI.SUM));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.reduceScatterBlock(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iReduceScatterBlock(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iReduceScatterBlock(r, 1, MPI.INT, MPI.SUM));
            assertThat(got[0]).isEqualTo(3 * (rank + 1)).isEqualTo(inPlace[0]);
        });
    }

    @Test
    void scanIncludesTheOwnRank() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] mine = {1 << rank};
            int[] got = form.run(
                    mine,
                    new int[1],
                    (s, r) -> comm.scan(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iScan(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iScan(s, r, 1, MPI.INT, MPI.SUM));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.scan(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iScan(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iScan(r, 1, MPI.INT, MPI.SUM));
            assertThat(got).containsExactly((2 << rank) - 1).isEqualTo(inPlace);
        });
    }

    @Test
    void exScanLeavesRankZeroAlone() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] mine = {1 << rank};
            int[] got = form.run(
                    mine,
                    new int[] {-1},
                    (s, r) -> comm.exScan(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iExScan(s, r, 1, MPI.INT, MPI.SUM),
                    (s, r) -> comm.iExScan(s, r, 1, MPI.INT, MPI.SUM));
            int[] inPlace = form.run(
                    null,
                    mine,
                    (_, r) -> comm.exScan(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iExScan(r, 1, MPI.INT, MPI.SUM),
                    (_, r) -> comm.iExScan(r, 1, MPI.INT, MPI.SUM));
            assertThat(got).containsExactly(rank == 0 ? -1 : (1 << rank) - 1);
            assertThat(inPlace).containsExactly(rank == 0 ? 1 : (1 << rank) - 1);
            comm.exScan(mine, rank == 0 ? null : got, 1, MPI.INT, MPI.SUM);
            assertThat(mine).containsExactly(1 << rank);
        });
    }
}
