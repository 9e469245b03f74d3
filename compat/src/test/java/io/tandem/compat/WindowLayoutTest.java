package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.committed;
import static io.tandem.compat.Ranks.contents;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;
import mpi.Datatype;
import mpi.Info;
import mpi.MPI;
import mpi.Win;
import org.junit.jupiter.api.Test;

class WindowLayoutTest {
    /** More than one atomic piece holds. */
    private static final int PAIRS = 1500;

    @Test
    void pairsWithPaddingInsideAccumulateAndTheTargetKeepsItsPadding() throws Exception {
        onRanks(3, (comm, rank) -> {
            ByteBuffer memory = pairs(_ -> -5, _ -> 9, 0x1234);
            Win win = new Win(memory, memory.capacity(), 1, MPI.INFO_NULL, comm);
            ByteBuffer mine = pairs(i -> i % 4 == rank ? 2 : -2, _ -> rank, 0x7777);
            win.fence(0);
            win.accumulate(mine, PAIRS, MPI.SHORT_INT, 0, 0, PAIRS, MPI.SHORT_INT, MPI.MAXLOC);
            win.accumulate(mine, PAIRS, MPI.SHORT_INT, 1, 0, PAIRS, MPI.SHORT_INT, MPI.MINLOC);
            win.fence(0);
            ByteBuffer got = pairs(_ -> 0, _ -> 0, 0x55);
            Datatype pair = MPI.SHORT_INT;
            win.getAccumulate(null, 0, pair, got, PAIRS, pair, 0, 0, PAIRS, pair, MPI.NO_OP);
            win.fence(0);
            assertThat(got).isEqualTo(pairs(i -> i % 4 < 3 ? 2 : -2, i -> i % 4 % 3, 0x55));
            if (rank == 1) {
                assertThat(memory).isEqualTo(pairs(_ -> -5, _ -> 9, 0x1234));
                Datatype everyOther = committed(Datatype.createVector(2, 1, 2, pair));
                win.getAccumulate(mine, 2, pair, got, 2, pair, 1, 0, 1, everyOther, MPI.REPLACE);
            }
            win.fence(0);
            if (rank == 1) {
                assertThat(got.slice(0, 16))
                        .isEqualTo(pairs(_ -> -5, _ -> 9, 0x55).slice(0, 16));
                assertThat(memory)
                        .isEqualTo(pairs(i -> i == 0 ? -2 : i == 2 ? 2 : -5, i -> i == 0 || i == 2 ? 1 : 9, 0x1234));
            }
            win.free();
        });
    }

    @Test
    void anInterruptDoesNotEndTheMakingOfAWindow() throws Exception {
        onRanks(2, (comm, _) -> {
            Thread.currentThread().interrupt();
            for (int round = 0; round < 10; round++) {
                new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, comm).free();
            }
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @Test
    void oneRanksBadArgumentFailsTheMakingOfAWindowOnAll() throws Exception {
        onRanks(2, (comm, rank) -> {
            assertFails(
                    rank == 1 ? MPI.ERR_DISP : MPI.ERR_ARG, () -> new Win(ints(0), 1, 1 - rank, MPI.INFO_NULL, comm));
            new Win(ints(0), 1, 1, MPI.INFO_NULL, comm).free();
        });
    }

    @Test
    void dataMayEndInsideAnElementOfTheTypeThatReceivesIt() throws Exception {
        onRanks(2, (comm, rank) -> {
            IntBuffer memory = ints(0, 0, 0, 0, 0, 0);
            Win win = new Win(memory, 6, 1, MPI.INFO_NULL, comm);
            Datatype twoOfThree = committed(Datatype.createVector(2, 2, 3, MPI.INT));
            win.fence(0);
            win.put(ints(1, 2, 3, 4, 5), 5, MPI.INT, 1 - rank, 0, 2, twoOfThree);
            win.fence(0);
            win.accumulate(ints(10, 10, 10), 3, MPI.INT, 1 - rank, 0, 1, twoOfThree, MPI.SUM);
            win.fence(0);
            assertThat(contents(memory)).containsExactly(11, 12, 0, 13, 4, 5);
            IntBuffer got = ints(0, 0, 0, 0, 0);
            win.get(got, 1, twoOfThree, 1 - rank, 3, 3, MPI.INT);
            win.fence(0);
            assertThat(contents(got)).containsExactly(13, 4, 0, 5, 0);
            win.free();
        });
    }

    @Test
    void aWindowWithNoLocksRefusesThem() throws Exception {
        onRanks(1, (comm, _) -> {
            Info info = new Info();
            info.set("no_locks", "true");
            Win win = new Win(ints(0), 1, 1, info, comm);
            win.setErrhandler(MPI.ERRORS_RETURN);
            assertFails(MPI.ERR_RMA_SYNC, () -> win.lock(MPI.LOCK_SHARED, 0, 0));
            assertFails(MPI.ERR_RMA_SYNC, () -> win.lockAll(0));
            info.set("no_locks", "false");
            win.setInfo(info);
            win.lockAll(0);
            win.unlockAll();
            win.free();
        });
    }

    private static ByteBuffer pairs(IntUnaryOperator value, IntUnaryOperator location, int padding) {
        ByteBuffer pairs = MPI.newByteBuffer(8 * PAIRS);
        for (int i = 0; i < PAIRS; i++) {
            pairs.putShort((short) value.applyAsInt(i))
                    .putShort((short) padding)
                    .putInt(location.applyAsInt(i));
        }
        return pairs.clear();
    }
}
