package io.tandem.compat;

import static io.tandem.compat.Form.inEveryForm;
import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import org.junit.jupiter.api.Test;

class CollectiveTest {
    private static final int ROOT = 1;

    // Blocks out of order, one of them empty, with a gap at index 1. Each array has an entry to spare.
    private static final int[] COUNTS = {2, 1, 0, 99};
    private static final int[] DISPLS = {2, 0, 77, 99};
    private static final int[] SPREAD = {11, 0, 10, 10};

    @Test
    void barrierWaitsForEveryRank() throws Exception {
        onRanks(3, (comm, rank) -> {
            if (rank == 0) {
                Request barrier = comm.iBarrier();
                assertThat(barrier.test()).isFalse();
                comm.send(null, 0, MPI.INT, 1, 0);
                barrier.waitFor();
                return;
            }
            if (rank == 1) {
                comm.recv(null, 0, MPI.INT, 0, 0);
            }
            comm.iBarrier().waitFor();
        });
    }

    @Test
    void bcastCopiesTheRootsData() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] got = form.run(
                    null,
                    new int[] {rank, rank, -rank},
                    (_, r) -> comm.bcast(r, 2, MPI.INT, ROOT),
                    (_, r) -> comm.iBcast(r, 2, MPI.INT, ROOT),
                    (_, r) -> comm.iBcast(r, 2, MPI.INT, ROOT));
            assertThat(got).containsExactly(1, 1, -rank);
        });
    }

    @Test
    void gatherCollectsAtTheRootAlone() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            Datatype significant = rank == ROOT ? MPI.INT : MPI.DATATYPE_NULL;
            int[] got = form.run(
                    new int[] {10 + rank},
                    new int[rank == ROOT ? 3 : 0],
                    (s, r) -> comm.gather(s, 1, MPI.INT, r, 1, significant, ROOT),
                    (s, r) -> comm.iGather(s, 1, MPI.INT, r, 1, significant, ROOT),
                    (s, r) -> comm.iGather(s, 1, MPI.INT, r, 1, significant, ROOT));
            int[] inPlace = form.run(
                    null,
                    rank == ROOT ? new int[] {0, 11, 0} : new int[] {10 + rank},
                    (_, r) -> comm.gather(r, 1, MPI.INT, ROOT),
                    (_, r) -> comm.iGather(r, 1, MPI.INT, ROOT),
                    (_, r) -> comm.iGather(r, 1, MPI.INT, ROOT));
            if (rank == ROOT) {
                assertThat(got).containsExactly(10, 11, 12).isEqualTo(inPlace);
            }
        });
    }

    @Test
    void gathervPlacesEachBlock() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] mine = {10 + rank, 10 + rank};
            int[] counts = rank == ROOT ? COUNTS : null;
            int[] got = form.run(
                    mine,
                    new int[4],
                    (s, r) -> comm.gatherv(s, COUNTS[rank], MPI.INT, r, counts, DISPLS, MPI.INT, ROOT),
                    (s, r) -> comm.iGatherv(s, COUNTS[rank], MPI.INT, r, counts, DISPLS, MPI.INT, ROOT),
                    (s, r) -> comm.iGatherv(s, COUNTS[rank], MPI.INT, r, counts, DISPLS, MPI.INT, ROOT));
            if (rank == ROOT) {
                int[] inPlace = form.run(
                        null,
                        new int[] {11, 0, 0, 0},
                        (_, r) -> comm.gatherv(r, COUNTS, DISPLS, MPI.INT, ROOT),
                        (_, r) -> comm.iGatherv(r, COUNTS, DISPLS, MPI.INT, ROOT),
                        (_, r) -> comm.iGatherv(r, COUNTS, DISPLS, MPI.INT, ROOT));
                assertThat(got).isEqualTo(SPREAD).isEqualTo(inPlace);
            } else {
                form.run(
                        mine,
                        mine,
                        (s, _) -> comm.gatherv(s, COUNTS[rank], MPI.INT, ROOT),
                        (s, _) -> comm.iGatherv(s, COUNTS[rank], MPI.INT, ROOT),
                        (s, _) -> comm.iGatherv(s, COUNTS[rank], MPI.INT, ROOT));
            }
        });
    }

    @Test
    void scatterDealsTheRootsParts() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] all = rank == ROOT ? new int[] {10, 11, 12} : null;
            int[] got = form.run(
                    all,
                    new int[1],
                    (s, r) -> comm.scatter(s, 1, MPI.INT, r, 1, MPI.INT, ROOT),
                    (s, r) -> comm.iScatter(s, 1, MPI.INT, r, 1, MPI.INT, ROOT),
                    (s, r) -> comm.iScatter(s, 1, MPI.INT, r, 1, MPI.INT, ROOT));
            int[] inPlace = form.run(
                    null,
                    rank == ROOT ? all : new int[1],
                    (_, r) -> comm.scatter(r, 1, MPI.INT, ROOT),
                    (_, r) -> comm.iScatter(r, 1, MPI.INT, ROOT),
                    (_, r) -> comm.iScatter(r, 1, MPI.INT, ROOT));
            assertThat(got).containsExactly(10 + rank);
            assertThat(inPlace).isEqualTo(rank == ROOT ? all : got);
        });
    }

    @Test
    void scattervDealsEachBlock() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] room = new int[COUNTS[rank]];
            int[] all = rank == ROOT ? SPREAD : null;
            int[] got = form.run(
                    all,
                    room,
                    (s, r) -> comm.scatterv(s, COUNTS, DISPLS, MPI.INT, r, room.length, MPI.INT, ROOT),
                    (s, r) -> comm.iScatterv(s, COUNTS, DISPLS, MPI.INT, r, room.length, MPI.INT, ROOT),
                    (s, r) -> comm.iScatterv(s, COUNTS, DISPLS, MPI.INT, r, room.length, MPI.INT, ROOT));
            assertThat(got).isEqualTo(IntStream.of(room).map(_ -> 10 + rank).toArray());
            if (rank == ROOT) {
                form.run(
                        all,
                        room,
                        (s, _) -> comm.scatterv(s, COUNTS, DISPLS, MPI.INT, ROOT),
                        (s, _) -> comm.iScatterv(s, COUNTS, DISPLS, MPI.INT, ROOT),
                        (s, _) -> comm.iScatterv(s, COUNTS, DISPLS, MPI.INT, ROOT));
            } else {
                int[] again = form.run(
                        null,
                        room,
                        (_, r) -> comm.scatterv(r, room.length, MPI.INT, ROOT),
                        (_, r) -> comm.iScatterv(r, room.length, MPI.INT, ROOT),
                        (_, r) -> comm.iScatterv(r, room.length, MPI.INT, ROOT));
                assertThat(again).isEqualTo(got);
            }
        });
    }

    @Test
    void allGatherCollectsEverywhere() throws Exception {
        inEveryForm(5, (comm, rank, form) -> {
            int[] own = new int[5];
            own[rank] = 10 + rank;
            int[] got = form.run(
                    new int[] {10 + rank},
                    new int[5],
                    (s, r) -> comm.allGather(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> comm.iAllGather(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> comm.iAllGather(s, 1, MPI.INT, r, 1, MPI.INT));
            int[] inPlace = form.run(
                    null,
                    own,
                    (_, r) -> comm.allGather(r, 1, MPI.INT),
                    (_, r) -> comm.iAllGather(r, 1, MPI.INT),
                    (_, r) -> comm.iAllGather(r, 1, MPI.INT));
            assertThat(got).containsExactly(10, 11, 12, 13, 14).isEqualTo(inPlace);
        });
    }

    @Test
    void allGathervPlacesEachBlockEverywhere() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] own = IntStream.of(SPREAD)
                    .map(value -> value == 10 + rank ? value : 0)
                    .toArray();
            int[] got = form.run(
                    new int[] {10 + rank, 10 + rank},
                    new int[4],
                    (s, r) -> comm.allGatherv(s, COUNTS[rank], MPI.INT, r, COUNTS, DISPLS, MPI.INT),
                    (s, r) -> comm.iAllGatherv(s, COUNTS[rank], MPI.INT, r, COUNTS, DISPLS, MPI.INT),
                    (s, r) -> comm.iAllGatherv(s, COUNTS[rank], MPI.INT, r, COUNTS, DISPLS, MPI.INT));
            int[] inPlace = form.run(
                    null,
                    own,
                    (_, r) -> comm.allGatherv(r, COUNTS, DISPLS, MPI.INT),
                    (_, r) -> comm.iAllGatherv(r, COUNTS, DISPLS, MPI.INT),
                    (_, r) -> comm.iAllGatherv(r, COUNTS, DISPLS, MPI.INT));
            assertThat(got).isEqualTo(SPREAD).isEqualTo(inPlace);
        });
    }

    @Test
    void allToAllTransposes() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            int[] row = {10 * rank, 10 * rank + 1, 10 * rank + 2};
            int[] ones = {1, 1, 1};
            int[] forward = {0, 1, 2};
            int[] backward = {2, 1, 0};
            int[] even = form.run(
                    row,
                    new int[3],
                    (s, r) -> comm.allToAll(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> comm.iAllToAll(s, 1, MPI.INT, r, 1, MPI.INT),
                    (s, r) -> comm.iAllToAll(s, 1, MPI.INT, r, 1, MPI.INT));
            int[] reversed = form.run(
                    row,
                    new int[3],
                    (s, r) -> comm.allToAllv(s, ones, forward, MPI.INT, r, ones, backward, MPI.INT),
                    (s, r) -> comm.iAllToAllv(s, ones, forward, MPI.INT, r, ones, backward, MPI.INT),
                    (s, r) -> comm.iAllToAllv(s, ones, forward, MPI.INT, r, ones, backward, MPI.INT));
            assertThat(even).containsExactly(rank, 10 + rank, 20 + rank);
            assertThat(reversed).containsExactly(20 + rank, 10 + rank, rank);
        });
    }

    @Test
    void allToAllwTakesATypeForEachPeerAndDisplacementsInBytes() throws Exception {
        inEveryForm(3, (comm, rank, form) -> {
            Datatype spaced = Ranks.committed(Datatype.createVector(2, 1, 3, MPI.INT));
            int[] twos = {2, 2, 2};
            int[] sendAt = {0, 8, 16};
            Datatype[] sendTypes = {MPI.INT, MPI.INT, MPI.INT};
            int[] counts = {1, 2, 2};
            int[] receiveAt = {0, 4, 16};
            Datatype[] types = {spaced, MPI.INT, MPI.INT};
            int[] row = IntStream.range(0, 6).map(i -> 10 * rank + i).toArray();
            int[] got = form.run(
                    row,
                    new int[6],
                    (s, r) -> comm.allToAllw(s, twos, sendAt, sendTypes, r, counts, receiveAt, types),
                    (s, r) -> comm.iAllToAllw(s, twos, sendAt, sendTypes, r, counts, receiveAt, types),
                    (s, r) -> comm.iAllToAllw(s, twos, sendAt, sendTypes, r, counts, receiveAt, types));
            int first = 2 * rank;
            assertThat(got).containsExactly(first, 10 + first, 11 + first, 1 + first, 20 + first, 21 + first);
        });
    }

    @Test
    void repeatedCallSeesCountsThatChangedInTheSameArrays() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] mine = {rank + 1};
            int[] got = new int[3];
            int[] counts = {1, 1, 1};
            int[] displs = {0, 1, 2};
            comm.allGatherv(mine, 1, MPI.INT, got, counts, displs, MPI.INT);
            displs[0] = 2;
            displs[2] = 0;
            comm.allGatherv(mine, 1, MPI.INT, got, counts, displs, MPI.INT);
            assertThat(got).containsExactly(3, 2, 1);
            counts[1] = 0;
            mine[0] *= 10;
            comm.allGatherv(mine, counts[rank], MPI.INT, got, counts, displs, MPI.INT);
            assertThat(got).containsExactly(30, 2, 10);
        });
    }

    @Test
    void oneArrayMayBeBothSendAndReceiveBuffer() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] data = {10, 11, 12};
            comm.scatter(data, 1, MPI.INT, data, 1, MPI.INT, ROOT);
            assertThat(data[0]).isEqualTo(10 + rank);
            comm.allGather(data, 1, MPI.INT, data, 1, MPI.INT);
            assertThat(data).containsExactly(10, 11, 12);
            int[] ones = {1, 1, 1};
            int[] places = {0, 1, 2};
            comm.allToAllv(data, ones, places, MPI.INT, data, ones, places, MPI.INT);
            assertThat(data).containsOnly(10 + rank);
            comm.allReduce(data, data, 3, MPI.INT, MPI.SUM);
            assertThat(data).containsOnly(33);
        });
    }

    @Test
    void zeroCountsNeedNoBuffers() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] zeros = new int[3];
            comm.bcast(null, 0, MPI.INT, ROOT);
            comm.gather(null, 0, MPI.INT, null, 0, MPI.INT, ROOT);
            comm.scatter(null, 0, MPI.INT, null, 0, MPI.INT, ROOT);
            comm.allGather(null, 0, MPI.INT);
            comm.allToAll(null, 0, MPI.INT, null, 0, MPI.INT);
            comm.allToAllv(null, zeros, zeros, MPI.INT, null, zeros, zeros, MPI.INT);
            comm.allToAllw(null, zeros, zeros, new Datatype[3], null, zeros, zeros, new Datatype[3]);
            comm.reduce(null, null, 0, MPI.DOUBLE, MPI.SUM, ROOT);
            comm.allReduce(new int[0], new int[0], 0, MPI.INT, MPI.MAX);
            comm.reduceScatter(null, zeros, MPI.INT, MPI.SUM);
            comm.scan(null, 0, MPI.INT, MPI.SUM);
            int[] stillInStep = {rank};
            comm.bcast(stillInStep, 1, MPI.INT, ROOT);
            assertThat(stillInStep).containsExactly(ROOT);
        });
    }

    @Test
    void sizesMustAgree() throws Exception {
        onRanks(3, (comm, rank) -> {
            IntBuffer direct = MPI.newIntBuffer(6);
            assertFails(MPI.ERR_ARG, () -> comm.allGather(new int[1], 1, MPI.INT, direct, 2, MPI.INT));
            assertFails(MPI.ERR_NOT_SAME, () -> comm.allReduce(direct, 1 + rank, MPI.INT, MPI.SUM));
        });
    }

    @Test
    void mistakesHaveTheirClass() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] data = new int[3];
            assertFails(MPI.ERR_ROOT, () -> comm.bcast(data, 1, MPI.INT, 3));
            assertFails(MPI.ERR_ROOT, () -> comm.gather(data, 1, MPI.INT, MPI.ROOT));
            assertFails(MPI.ERR_ROOT, () -> comm.gatherv(data, COUNTS, DISPLS, MPI.INT, (rank + 1) % 3));
            assertFails(MPI.ERR_COUNT, () -> comm.allGather(data, -1, MPI.INT));
            assertFails(MPI.ERR_COUNT, () -> comm.allGatherv(data, new int[] {0, -1, 0}, data, MPI.INT));
            assertFails(MPI.ERR_ARG, () -> comm.allGatherv(data, new int[2], data, MPI.INT));
            assertFails(MPI.ERR_BUFFER, () -> comm.allGather(data, 2, MPI.INT));
            assertFails(MPI.ERR_BUFFER, () -> comm.allGatherv(data, COUNTS, DISPLS, MPI.INT));
            assertFails(MPI.ERR_TOPOLOGY, () -> comm.neighborAllGather(data, 1, MPI.INT, new int[3], 1, MPI.INT));
        });
    }
}
