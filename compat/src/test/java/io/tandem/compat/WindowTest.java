package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.UserFunction;
import mpi.Win;
import org.junit.jupiter.api.Test;

class WindowTest {
    @Test
    void fenceCompletesPutsAndGetsInEachTargetsOwnUnit() throws Exception {
        onRanks(3, (comm, rank) -> {
            IntBuffer memory = ints(100 + rank, 0, 0, 0);
            Win win = new Win(memory, 4, rank + 1, MPI.INFO_NULL, comm);
            int next = (rank + 1) % 3;
            IntBuffer got = ints(-1, -1);
            win.fence(MPI.MODE_NOPRECEDE);
            win.put(ints(7), 1, MPI.INT, next, 1, 1, MPI.INT);
            win.get(got, 2, MPI.INT, next, 0, 1, MPI.INT);
            win.put(ints(8), 1, MPI.INT, MPI.PROC_NULL, 0, 1, MPI.INT);
            win.put(ints(8), 0, MPI.INT, next, 0, 0, MPI.INT);
            win.fence(MPI.MODE_NOSTORE | MPI.MODE_NOPUT | MPI.MODE_NOSUCCEED);
            int[] expected = {100 + rank, 0, 0, 0};
            expected[rank + 1] = 7;
            assertThat(contents(memory)).isEqualTo(expected);
            assertThat(contents(got)).containsExactly(100 + next, -1);
            win.lock(MPI.LOCK_SHARED, next, 0);
            win.unlock(next);
            win.free();
        });
    }

    @Test
    void derivedTypesApplyOnBothSidesOfAHeapWindow() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] memory = new int[6];
            Win win = new Win(IntBuffer.wrap(memory), 6, 1, MPI.INFO_NULL, comm);
            Datatype spaced = committed(Datatype.createVector(2, 1, 3, MPI.INT));
            win.fence(0);
            for (int target = 0; target < 3; target++) {
                win.accumulate(ints(rank, -1, -1, 10 + rank), 1, spaced, target, rank, 1, spaced, MPI.REPLACE);
            }
            win.fence(0);
            assertThat(memory).containsExactly(0, 1, 2, 10, 11, 12);
            win.free();
        });
    }

    @Test
    void postAndStartPairOriginsWithTargets() throws Exception {
        onRanks(3, (comm, rank) -> {
            IntBuffer memory = ints(0);
            Win win = new Win(memory, rank == 0 ? 1 : 0, 1, MPI.INFO_NULL, comm);
            Group all = win.getGroup();
            if (rank == 0) {
                win.post(all.excl(new int[] {0}), 0);
                assertThat(win.test()).isFalse();
                comm.barrier();
                win.waitFor();
                assertThat(memory.get(0)).isEqualTo(3);
                win.post(MPI.GROUP_EMPTY, 0);
                assertThat(win.test()).isTrue();
            } else {
                comm.barrier();
                win.start(all.incl(new int[] {0}), MPI.MODE_NOCHECK);
                win.accumulate(ints(rank), 1, MPI.INT, 0, 0, 1, MPI.INT, MPI.SUM);
                win.complete();
            }
            win.free();
        });
    }

    @Test
    void exclusiveLockGuardsAReadAndItsWrite() throws Exception {
        onRanks(5, (comm, rank) -> {
            IntBuffer memory = ints(0);
            Win win = new Win(memory, 1, 1, MPI.INFO_NULL, comm);
            IntBuffer value = ints(0);
            for (int round = 0; round < 10; round++) {
                win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
                win.get(value, 1, MPI.INT, 0, 0, 1, MPI.INT);
                win.flush(0);
                win.put(value.put(0, value.get(0) + 1), 1, MPI.INT, 0, 0, 1, MPI.INT);
                win.flushLocal(0);
                value.put(0, -1);
                win.unlock(0);
            }
            win.lock(MPI.LOCK_SHARED, MPI.PROC_NULL, 0);
            win.unlock(MPI.PROC_NULL);
            win.free();
            assertThat(memory.get(0)).isEqualTo(rank == 0 ? 50 : 0);
        });
    }

    @Test
    void atomicsGiveEachRankItsOwnTicketAndOneWinner() throws Exception {
        onRanks(5, (comm, rank) -> {
            IntBuffer memory = ints(0, 0, -1);
            Win win = new Win(memory, 3, 1, MPI.INFO_NULL, comm);
            IntBuffer before = ints(0, 0, 0);
            win.lockAll(0);
            win.fetchAndOp(ints(1), before, MPI.INT, 0, 0, MPI.SUM);
            win.getAccumulate(ints(2), 1, MPI.INT, MPI.slice(before, 1), 1, MPI.INT, 0, 1, 1, MPI.INT, MPI.SUM);
            win.compareAndSwap(ints(rank), ints(-1), MPI.slice(before, 2), MPI.INT, 0, 2);
            win.flushAll();
            int[] all = new int[15];
            comm.allGather(before, 3, MPI.INT, all, 3, MPI.INT);
            IntBuffer winner = ints(-9);
            win.fetchAndOp(null, winner, MPI.INT, 0, 2, MPI.NO_OP);
            win.flushLocalAll();
            win.sync();
            assertThat(memory.get(0)).isEqualTo(rank == 0 ? 5 : 0);
            win.unlockAll();
            assertThat(IntStream.range(0, 5).map(peer -> all[3 * peer])).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
            assertThat(IntStream.range(0, 5).map(peer -> all[3 * peer + 1])).containsExactlyInAnyOrder(0, 2, 4, 6, 8);
            assertThat(before.get(2)).isEqualTo(rank == winner.get(0) ? -1 : winner.get(0));
            win.free();
        });
    }

    @Test
    void requestsCompleteAccessesToAllocatedWindows() throws Exception {
        onRanks(3, (comm, rank) -> {
            // The buffer has room for the window on one rank only.
            IntBuffer base = MPI.newIntBuffer(rank == 0 ? 2 : 1);
            for (int flavor : new int[] {Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED}) {
                Win win = new Win(2, 1, MPI.INFO_NULL, comm, base, flavor);
                int next = (rank + 1) % 3;
                IntBuffer got = ints(0, 0);
                win.lockAll(0);
                win.rPut(ints(5), 1, MPI.INT, next, 1, 1, MPI.INT).waitFor();
                win.rAccumulate(ints(3), 1, MPI.INT, next, 1, 1, MPI.INT, MPI.PROD)
                        .waitFor();
                win.rGetAccumulate(ints(99), 1, MPI.INT, got, 1, MPI.INT, next, 1, 1, MPI.INT, MPI.MAX)
                        .waitFor();
                win.rGet(MPI.slice(got, 1), 1, MPI.INT, next, 1, 1, MPI.INT).waitFor();
                assertThat(contents(got)).containsExactly(15, 99);
                win.unlockAll();
                win.free();
            }
            assertThat(contents(base)).isEqualTo(rank == 0 ? new int[] {0, 99} : new int[1]);
        });
    }

    @Test
    void windowKeepsItsOwnNameHintsAndAttributes() throws Exception {
        onRanks(1, (comm, _) -> {
            DoubleBuffer memory = MPI.newDoubleBuffer(5);
            Intracomm shortLived = comm.dup();
            Win win = new Win(memory, 4, 2, CommunicatorTest.hint("first"), shortLived);
            shortLived.free();
            assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
            win.setErrhandler(MPI.ERRORS_RETURN);
            win.callErrhandler(MPI.ERR_OTHER);
            assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(32);
            assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(16);
            assertThat(win.getAttr(MPI.WIN_BASE))
                    .isEqualTo(MemorySegment.ofBuffer(memory).address());
            win.setName("halo");
            win.setInfo(CommunicatorTest.hint("second"));
            assertThat(List.of(win.getName(), win.getInfo().size())).containsExactly("halo", 2);
            int key = Win.createKeyval();
            win.setAttr(key, 5L);
            assertThat(win.getAttr(key)).isEqualTo(5L);
            win.deleteAttr(key);
            assertThat(win.getAttr(key)).isNull();
            Win.freeKeyval(key);
            assertFails(MPI.ERR_KEYVAL, () -> win.getAttr(key));
            win.free();
            assertFails(MPI.ERR_WIN, () -> win.fence(0));
        });
    }

    @Test
    void dynamicWindowTracksWhatIsAttachedButCannotReachIt() throws Exception {
        onRanks(3, (comm, rank) -> {
            Win win = new Win(MPI.INFO_NULL, comm);
            win.setErrhandler(MPI.ERRORS_RETURN);
            IntBuffer memory = ints(0);
            win.attach(memory, 1);
            win.fence(0);
            assertFails(MPI.ERR_DISP, () -> win.put(ints(1), 1, MPI.INT, rank, 0, 1, MPI.INT));
            win.fence(0);
            win.detach(memory);
            assertFails(MPI.ERR_BASE, () -> win.detach(memory));
            win.free();
        });
    }

    @Test
    void mistakesHaveTheirClass() throws Exception {
        onRanks(3, (comm, _) -> {
            IntBuffer data = ints(0, 0);
            assertFails(MPI.ERR_SIZE, () -> new Win(data, 3, 1, MPI.INFO_NULL, comm));
            assertFails(MPI.ERR_DISP, () -> new Win(data, 2, 0, MPI.INFO_NULL, comm));
            Win win = new Win(ints(0, 0), 2, 1, MPI.INFO_NULL, comm);
            win.setErrhandler(MPI.ERRORS_RETURN);
            assertFails(MPI.ERR_RMA_SYNC, () -> win.put(data, 1, MPI.INT, 0, 0, 1, MPI.INT));
            assertFails(MPI.ERR_RMA_SYNC, () -> win.unlock(0));
            assertFails(MPI.ERR_LOCKTYPE, () -> win.lock(0, 0, 0));
            assertFails(MPI.ERR_ASSERT, () -> win.fence(1 << 10));
            assertFails(MPI.ERR_WIN, () -> win.attach(data, 1));
            win.fence(0);
            assertFails(MPI.ERR_RANK, () -> win.put(data, 1, MPI.INT, 3, 0, 1, MPI.INT));
            assertFails(MPI.ERR_DISP, () -> win.put(data, 2, MPI.INT, 0, 1, 2, MPI.INT));
            assertFails(MPI.ERR_DISP, () -> win.get(data, 1, MPI.INT, 0, -1, 1, MPI.INT));
            assertFails(MPI.ERR_TRUNCATE, () -> win.put(data, 2, MPI.INT, 0, 0, 1, MPI.INT));
            assertFails(MPI.ERR_TRUNCATE, () -> win.get(data, 1, MPI.INT, 0, 0, 2, MPI.INT));
            assertFails(
                    MPI.ERR_OP,
                    () -> win.accumulate(data, 1, MPI.INT, 0, 0, 1, MPI.INT, new Op(new UserFunction() {}, true)));
            win.fence(0);
            win.free();
        });
    }
}
