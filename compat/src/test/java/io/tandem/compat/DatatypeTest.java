package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DatatypeTest {
    @BeforeAll
    static void initialize() throws MPIException {
        Ranks.initialize();
    }

    @Test
    void boundsAreInBaseElementsThoughResizingTakesBytes() throws Exception {
        assertThat(measures(MPI.DOUBLE)).containsExactly(0, 1, 0, 1, 1);
        assertThat(measures(MPI.FLOAT_COMPLEX)).containsExactly(0, 2, 0, 2, 2);
        assertThat(measures(MPI.DOUBLE_INT)).containsExactly(0, 16, 0, 12, 12);
        assertThat(measures(MPI.LONG_INT)).containsExactly(0, 16, 0, 12, 12);
        assertThat(measures(MPI.SHORT_INT)).containsExactly(0, 8, 0, 8, 6);
        assertThat(measures(Datatype.createContiguous(0, MPI.INT))).containsExactly(0, 0, 0, 0, 0);
        assertThat(measures(Datatype.createVector(3, 2, -4, MPI.INT))).containsExactly(-8, 10, -8, 10, 6);
        Datatype resized = Datatype.createResized(MPI.INT, -12, 36);
        assertThat(measures(resized)).containsExactly(-3, 9, 0, 1, 1);
        assertThat(measures(Datatype.createContiguous(2, resized))).containsExactly(-3, 18, 0, 10, 2);
        Datatype struct =
                Datatype.createStruct(new int[] {1, 1}, new int[] {8, 16}, new Datatype[] {MPI.DOUBLE, MPI.BYTE});
        assertThat(measures(struct)).containsExactly(8, 16, 8, 9, 9);
        assertThat(Datatype.createContiguous(1 << 16, Datatype.createContiguous(1 << 16, MPI.INT))
                        .getSize())
                .isEqualTo(MPI.UNDEFINED);
    }

    @Test
    void eachConstructorSelectsItsElements() throws Exception {
        int[] lengths = {2, 0, 1};
        assertThat(selected(Datatype.createContiguous(2, MPI.INT), 2)).containsExactly(0, 1, 2, 3);
        assertThat(selected(Datatype.createVector(2, 2, 3, MPI.INT), 2)).containsExactly(0, 1, 3, 4, 5, 6, 8, 9);
        assertThat(selected(Datatype.createHVector(3, 1, 8, MPI.INT), 1)).containsExactly(0, 2, 4);
        assertThat(selected(Datatype.createIndexed(lengths, new int[] {4, 9, 1, 77}, MPI.INT), 1))
                .containsExactly(4, 5, 1);
        assertThat(selected(Datatype.createHIndexed(lengths, new int[] {16, 36, 4}, MPI.INT), 1))
                .containsExactly(4, 5, 1);
        Datatype column = Datatype.createResized(Datatype.createVector(2, 1, 3, MPI.INT), 0, 4);
        assertThat(selected(column, 3)).containsExactly(0, 3, 1, 4, 2, 5);
        Datatype overlapping = Datatype.createVector(2, 3, 1, MPI.INT);
        assertThat(selected(overlapping, 1)).containsExactly(0, 1, 2, 1, 2, 3);
    }

    @Test
    void derivedTypesDivideACollectiveByTheirExtent() throws Exception {
        onRanks(3, (comm, rank) -> {
            Datatype column = committed(Datatype.createResized(Datatype.createVector(2, 1, 3, MPI.INT), 0, 4));
            int[] matrix = new int[6];
            comm.allGather(new int[] {rank, 10 + rank}, 2, MPI.INT, matrix, 1, column);
            assertThat(matrix).containsExactly(0, 1, 2, 10, 11, 12);
            comm.allGatherv(
                    new int[] {rank, 10 + rank}, 2, MPI.INT, matrix, new int[] {1, 1, 1}, new int[] {2, 1, 0}, column);
            assertThat(matrix).containsExactly(2, 1, 0, 12, 11, 10);
        });
    }

    @Test
    void partialElementHasElementsButNoCount() throws Exception {
        Datatype pair = committed(Datatype.createVector(2, 1, 2, MPI.INT));
        int[] into = new int[6];
        Status status = MPI.COMM_SELF.sendRecv(new int[] {1, 2, 3}, 3, MPI.INT, 0, 0, into, 2, pair, 0, 0);
        assertThat(into).containsExactly(1, 0, 2, 3, 0, 0);
        assertThat(status.getCount(pair)).isEqualTo(MPI.UNDEFINED);
        assertThat(status.getElements(pair)).isEqualTo(3);
        assertThat(status.getElements(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
        assertThat(status.getCount(Datatype.createContiguous(0, MPI.INT))).isZero();
    }

    @Test
    void statusReportsWhatWasSetOnIt() throws Exception {
        Status status = new Status();
        Datatype mixed =
                Datatype.createStruct(new int[] {1, 2}, new int[] {0, 8}, new Datatype[] {MPI.DOUBLE, MPI.SHORT});
        status.setElements(mixed, 5);
        assertThat(status.getElements(mixed)).isEqualTo(5);
        assertThat(status.getCount(MPI.BYTE)).isEqualTo(12 + 8 + 2);
        status.setElementsX(MPI.INT, new Count(1L << 33));
        assertThat(status.getElementsX(MPI.SHORT).getCount()).isEqualTo(1L << 34);
        assertThat(status.getElements(MPI.INT)).isEqualTo(MPI.UNDEFINED);
        status.setCancelled(true);
        assertThat(status.isCancelled()).isTrue();
        assertFails(MPI.ERR_COUNT, () -> status.setElements(MPI.INT, -1));
    }

    @Test
    void countsCompareByValue() {
        Count count = new Count(1);
        count.setCount(Long.MAX_VALUE);
        assertThat(count)
                .isEqualTo(new Count(Long.MAX_VALUE))
                .hasSameHashCodeAs(new Count(Long.MAX_VALUE))
                .isNotEqualTo(new Count(1));
        assertThat(count.compareTo(new Count(-2))).isPositive();
    }

    @Test
    void packedDataTravelsAndUnpacksInPieces() throws Exception {
        onRanks(3, (comm, rank) -> {
            Datatype spaced = committed(Datatype.createVector(2, 1, 2, MPI.INT));
            byte[] packed = new byte[comm.packSize(1, spaced) + comm.packSize(1, MPI.DOUBLE)];
            if (rank == 0) {
                int position = comm.pack(new int[] {1, 2, 3}, 1, spaced, packed, 0);
                assertThat(comm.pack(new double[] {0.5}, 1, MPI.DOUBLE, packed, position))
                        .isEqualTo(16);
            }
            comm.bcast(packed, packed.length, MPI.PACKED, 0);
            int[] whole = new int[2];
            double[] half = new double[1];
            int position = comm.unpack(packed, 0, whole, 2, MPI.INT);
            assertThat(comm.unpack(packed, position, half, 1, MPI.DOUBLE)).isEqualTo(16);
            assertThat(whole).containsExactly(1, 3);
            assertThat(half).containsExactly(0.5);
            assertFails(MPI.ERR_TRUNCATE, () -> comm.pack(half, 1, MPI.DOUBLE, packed, 9));
            assertFails(MPI.ERR_TRUNCATE, () -> comm.unpack(packed, 9, half, 1, MPI.DOUBLE));
            assertFails(MPI.ERR_ARG, () -> comm.unpack(packed, -1, half, 1, MPI.DOUBLE));
        });
    }

    @Test
    void duplicateHasTheLayoutAndAttributesButNotTheNameOrFate() throws Exception {
        int key = Datatype.createKeyval();
        Datatype original = committed(Datatype.createVector(2, 1, 2, MPI.INT));
        original.setName("x".repeat(100));
        original.setAttr(key, "kept");
        assertThat(original.getName()).hasSize(MPI.MAX_OBJECT_NAME - 1);
        List<Datatype> copies = List.of(original.dup(), original.clone());
        original.deleteAttr(key);
        assertThat(original.getAttr(key)).isNull();
        original.free();
        Datatype.freeKeyval(key);
        assertThat(original.isNull() && MPI.DATATYPE_NULL.isNull()).isTrue();
        for (Datatype copy : copies) {
            assertThat(copy.getName()).isEmpty();
            assertThat(copy.getAttr(key)).isEqualTo("kept");
            assertThat(MPI.COMM_WORLD.pack(new int[3], 1, copy, new byte[8], 0)).isEqualTo(8);
        }
        assertFails(MPI.ERR_TYPE, original::getExtent);
    }

    @Test
    void mistakesHaveTheirClass() {
        assertFails(MPI.ERR_COUNT, () -> Datatype.createContiguous(-1, MPI.INT));
        assertFails(MPI.ERR_ARG, () -> Datatype.createVector(1, -1, 1, MPI.INT));
        assertFails(MPI.ERR_ARG, () -> Datatype.createIndexed(new int[2], new int[1], MPI.INT));
        assertFails(MPI.ERR_TYPE, () -> Datatype.createResized(MPI.DATATYPE_NULL, 0, 4));
        assertFails(MPI.ERR_TYPE, MPI.INT::free);
    }

    private static List<Integer> measures(Datatype type) throws MPIException {
        return List.of(type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent(), type.getSize());
    }

    /** Returns the indices that a send of the type reads. */
    private static int[] selected(Datatype type, int count) throws MPIException {
        int[] into = new int[count * type.getSize()];
        MPI.COMM_SELF.sendRecv(
                IntStream.range(0, 20).toArray(), count, committed(type), 0, 0, into, into.length, MPI.INT, 0, 0);
        return into;
    }
}
