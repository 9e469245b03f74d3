package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import org.junit.jupiter.api.Test;

class SliceTest {
    @Test
    void aNegativeStrideReachesBeforeASliceButNotBeforeItsBuffer() throws Exception {
        onRanks(1, (comm, _) -> {
            Datatype backwards = committed(Datatype.createVector(3, 1, -2, MPI.INT));
            for (IntBuffer buffer : List.of(ints(0, 1, 2, 3, 4, 5), IntBuffer.wrap(new int[] {0, 1, 2, 3, 4, 5}))) {
                int[] got = new int[3];
                IntBuffer twiceCut = MPI.slice(MPI.slice(buffer, 2), 3);
                comm.sendRecv(twiceCut, 1, backwards, 0, 0, got, 3, MPI.INT, 0, 0);
                assertThat(got).containsExactly(5, 3, 1);
                comm.sendRecv(got, 3, MPI.INT, 0, 0, MPI.slice(buffer, 4), 1, backwards, 0, 0);
                assertThat(contents(buffer)).containsExactly(1, 1, 3, 3, 5, 5);
                assertFails(MPI.ERR_BUFFER, () -> comm.send(MPI.slice(buffer, 3), 1, backwards, MPI.PROC_NULL, 0));
                IntBuffer shortened = MPI.slice(buffer.slice(0, 5), 5);
                assertFails(MPI.ERR_BUFFER, () -> comm.send(shortened, 1, backwards, MPI.PROC_NULL, 0));
            }
        });
    }

    @Test
    void aSliceKeepsItsBufferFromBeingCollected() throws Exception {
        onRanks(1, (comm, _) -> {
            IntBuffer[] buffer = {ints(0, 8)};
            IntBuffer slice = MPI.slice(buffer[0], 1);
            MPI.slice(buffer[0], 0).put(0, 7);
            buffer[0] = null;
            System.gc();
            int[] got = new int[2];
            comm.sendRecv(slice, 1, committed(Datatype.createVector(2, 1, -1, MPI.INT)), 0, 0, got, 2, MPI.INT, 0, 0);
            assertThat(got).containsExactly(8, 7);
        });
    }

    @Test
    void slicesOfOneMemoryKeepTheirOwnTypeAndByteOrder() throws Exception {
        onRanks(1, (comm, _) -> {
            ByteBuffer bytes =
                    ByteBuffer.allocateDirect(13).putInt(1, 5).putInt(5, 6).putInt(9, 7);
            ByteBuffer lastByte = MPI.slice(bytes, 12);
            IntBuffer lastInt = MPI.slice(bytes.slice(1, 12).asIntBuffer(), 2);
            assertThat(contents(lastInt)).containsExactly(7);
            assertThat(lastByte.get(0)).isEqualTo((byte) 7);
            int[] got = new int[3];
            Datatype backwards = committed(Datatype.createVector(3, 1, -1, MPI.INT));
            comm.allReduce(lastInt, MPI.slice(got, 2), 1, backwards, MPI.SUM);
            assertThat(got).containsExactly(5, 6, 7);
        });
    }

    @Test
    void aBlockMayLieBeforeASlice() throws Exception {
        onRanks(2, (comm, rank) -> {
            int[] all = new int[3];
            int[] places = {0, -2};
            comm.allGatherv(new int[] {rank + 1}, 1, MPI.INT, MPI.slice(all, 2), new int[] {1, 1}, places, MPI.INT);
            assertThat(all).containsExactly(2, 0, 1);

            IntBuffer direct = ints(0, 0);
            int[] ones = {1, 1};
            Datatype[] types = {MPI.INT, MPI.INT};
            comm.allToAllw(
                    ints(rank + 1), ones, new int[2], types, MPI.slice(direct, 1), ones, new int[] {0, -4}, types);
            assertThat(contents(direct)).containsExactly(2, 1);
        });
    }
}
