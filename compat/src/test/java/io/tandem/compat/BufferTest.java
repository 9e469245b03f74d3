package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BufferTest {
    @Test
    void everyKindOfArrayTravelsToItsKindOfBuffer() throws Exception {
        onRanks(1, (comm, _) -> {
            assertThat(copy(comm, MPI.slice(new byte[] {0, -1}, 1), MPI.BYTE, MPI.slice(MPI.newByteBuffer(2), 1))
                            .get(0))
                    .isEqualTo((byte) -1);
            assertThat(copy(comm, MPI.slice(new char[] {0, 'é'}, 1), MPI.CHAR, MPI.slice(MPI.newCharBuffer(2), 1))
                            .get(0))
                    .isEqualTo('é');
            assertThat(copy(comm, MPI.slice(new short[] {0, -2}, 1), MPI.SHORT, MPI.slice(MPI.newShortBuffer(2), 1))
                            .get(0))
                    .isEqualTo((short) -2);
            assertThat(copy(comm, MPI.slice(new int[] {0, 3}, 1), MPI.INT, MPI.slice(MPI.newIntBuffer(2), 1))
                            .get(0))
                    .isEqualTo(3);
            assertThat(copy(comm, MPI.slice(new long[] {0, 4}, 1), MPI.LONG, MPI.slice(MPI.newLongBuffer(2), 1))
                            .get(0))
                    .isEqualTo(4);
            assertThat(copy(comm, MPI.slice(new float[] {0, 5}, 1), MPI.FLOAT, MPI.slice(MPI.newFloatBuffer(2), 1))
                            .get(0))
                    .isEqualTo(5);
            assertThat(copy(comm, MPI.slice(new double[] {0, 6}, 1), MPI.DOUBLE, MPI.slice(MPI.newDoubleBuffer(2), 1))
                            .get(0))
                    .isEqualTo(6);
            assertThat(copy(comm, new boolean[] {true}, MPI.BOOLEAN, new boolean[2]))
                    .containsExactly(true, false);
            assertThat(copy(comm, new long[] {7}, MPI.LONG, MPI.newByteBuffer(8))
                            .getLong(0))
                    .isEqualTo(7);
        });
    }

    @Test
    void positionAndLimitAreIgnoredAndLeftAlone() throws Exception {
        onRanks(1, (comm, _) -> {
            for (IntBuffer from : List.of(ints(1, 2, 3), IntBuffer.wrap(new int[] {1, 2, 3}))) {
                IntBuffer to = MPI.newIntBuffer(3).position(1).limit(1);
                from.position(1).limit(2);
                comm.sendRecv(from, 3, MPI.INT, 0, 0, to, 3, MPI.INT, 0, 0);
                assertThat(contents(to)).containsExactly(1, 2, 3);
                assertThat(contents(MPI.slice(from, 2))).containsExactly(3);
                assertThat(List.of(from.position(), from.limit(), to.position(), to.limit()))
                        .containsExactly(1, 2, 1, 1);
            }
        });
    }

    @Test
    void foreignByteOrderMovesAsMemoryAndReducesByValue() throws Exception {
        ByteOrder foreign =
                ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        onRanks(3, (comm, rank) -> {
            IntBuffer value =
                    ByteBuffer.allocateDirect(4).order(foreign).asIntBuffer().put(0, 200);
            ByteBuffer bytes = ByteBuffer.allocateDirect(4).order(foreign);
            comm.sendRecv(value, 1, MPI.INT, rank, 0, bytes, 1, MPI.INT, rank, 0);
            assertThat(bytes.getInt(0)).isEqualTo(200);
            comm.allReduce(value, 1, MPI.INT, MPI.SUM);
            assertThat(value.get(0)).isEqualTo(600);
        });
    }

    @Test
    void bufferThatDoesNotFitIsRefusedEvenAfterItHasServed() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] data = new int[4];
            int nobody = MPI.PROC_NULL;
            Datatype pair = Datatype.createContiguous(2, MPI.INT);
            comm.send(data, 4, MPI.INT, nobody, 0);
            assertFails(MPI.ERR_BUFFER, () -> comm.send(data, 5, MPI.INT, nobody, 0));
            assertFails(MPI.ERR_BUFFER, () -> comm.send(data, 4 + 1024, MPI.INT, nobody, 0));
            assertFails(MPI.ERR_BUFFER, () -> comm.recv(MPI.newByteBuffer(7), 1, MPI.LONG, nobody, 0));
            assertFails(MPI.ERR_BUFFER, () -> comm.send(null, 1, MPI.INT, nobody, 0));
            assertFails(MPI.ERR_BUFFER, () -> comm.send(new int[1][1], 1, MPI.INT, nobody, 0));
            assertFails(MPI.ERR_TYPE, () -> comm.send(data, 4, MPI.FLOAT, nobody, 0));
            assertFails(MPI.ERR_TYPE, () -> comm.send(data, 1, pair, nobody, 0));
            pair.commit();
            comm.send(data, 1, pair, nobody, 0);
            pair.free();
            assertFails(MPI.ERR_TYPE, () -> comm.send(data, 1, pair, nobody, 0));
        });
    }

    @Test
    void droppedRequestsAndTheirBuffersAreCollected() throws Exception {
        onRanks(1, (comm, _) -> {
            WeakReference<int[]> used = useAndDrop(comm);
            System.gc();
            assertThat(used.get()).isNull();
        });
    }

    @Test
    @Tag("huge")
    void messageMayExceedTwoGibibytes() throws Exception {
        int count = (1 << 28) + 1;
        onRanks(1, (comm, _) -> {
            // Every element starts at the same place, so that only the receiver needs the memory.
            Datatype repeated = Datatype.createResized(MPI.LONG, 0, 0);
            long[] into = new long[count];
            Status status = comm.sendRecv(new long[] {9}, count, repeated, 0, 0, into, count, MPI.LONG, 0, 0);
            assertThat(into[count - 1]).isEqualTo(9);
            assertThat(status.getCount(MPI.LONG)).isEqualTo(count);
            assertThat(status.getCount(MPI.BYTE)).isEqualTo(MPI.UNDEFINED);
            assertThat(status.getElementsX(MPI.BYTE).getCount()).isEqualTo(8L * count);
        });
    }

    private static WeakReference<int[]> useAndDrop(Comm comm) throws MPIException {
        int[] data = new int[1];
        comm.iSend(data, 1, MPI.INT, 0, 0);
        comm.recv(new int[1], 1, MPI.INT, 0, 0);
        return new WeakReference<>(data);
    }

    private static <T> T copy(Comm comm, Object from, Datatype type, T to) throws MPIException {
        comm.sendRecv(from, 1, type, 0, 0, to, 1, type, 0, 0);
        return to;
    }
}
