package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.ints;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Communicator;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

class PointToPointTest {
    /** Ints enough that a send waits for its receive. */
    private static final int LARGE = 100_000;

    @Test
    void everyBlockingModeDeliversInOrder() throws Exception {
        onRanks(3, (comm, rank) -> {
            if (rank == 2) {
                comm.send(new int[] {1}, 1, MPI.INT, 0, 11);
                comm.sSend(new int[] {2, 2}, 2, MPI.INT, 0, 12);
                comm.rSend(new int[] {3, 3, 3}, 3, MPI.INT, 0, 13);
                comm.send(null, 0, MPI.INT, 0, Integer.MAX_VALUE);
            } else if (rank == 0) {
                for (int count = 1; count <= 3; count++) {
                    int[] into = new int[4];
                    Status status = comm.recv(into, 4, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
                    assertThat(status.getSource()).isEqualTo(2);
                    assertThat(status.getTag()).isEqualTo(10 + count);
                    assertThat(status.getError()).isEqualTo(MPI.SUCCESS);
                    assertThat(status.getCount(MPI.INT)).isEqualTo(count);
                    assertThat(Arrays.stream(into).sum()).isEqualTo(count * count);
                }
                assertThat(comm.recv(null, 0, MPI.INT, 2, Integer.MAX_VALUE).getCount(MPI.INT))
                        .isZero();
            }
        });
    }

    @Test
    void everyNonblockingModeTakesArraysAndBuffers() throws Exception {
        onRanks(3, (comm, rank) -> {
            int next = (rank + 1) % 3;
            int previous = (rank + 2) % 3;
            int[] heap = new int[6];
            Request[] requests = new Request[12];
            for (int tag = 0; tag < 6; tag++) {
                requests[tag] = tag == 0
                        ? comm.iRecv(heap, 1, MPI.INT, previous, tag)
                        : comm.iRecv(MPI.slice(heap, tag), 1, MPI.INT, previous, tag);
            }
            comm.barrier();
            requests[6] = comm.iSend(new int[] {rank}, 1, MPI.INT, next, 0);
            requests[7] = comm.isSend(new int[] {rank + 10}, 1, MPI.INT, next, 1);
            requests[8] = comm.irSend(new int[] {rank + 20}, 1, MPI.INT, next, 2);
            requests[9] = comm.iSend(ints(rank + 30), 1, MPI.INT, next, 3);
            requests[10] = comm.isSend(ints(rank + 40), 1, MPI.INT, next, 4);
            requests[11] = comm.irSend(ints(rank + 50), 1, MPI.INT, next, 5);
            Request.waitAll(requests);
            assertThat(heap)
                    .isEqualTo(IntStream.range(0, 6)
                            .map(tag -> previous + 10 * tag)
                            .toArray());
            assertThat(requests).allMatch(Request::isNull);
        });
    }

    @Test
    void synchronousSendWaitsForItsReceive() throws Exception {
        onRanks(1, (comm, _) -> {
            Request send = comm.isSend(ints(1), 1, MPI.INT, 0, 0);
            Prequest again = comm.sSendInit(ints(1), 1, MPI.INT, 0, 1);
            again.start();
            comm.probe(0, 1);
            assertThat(send.test()).isFalse();
            assertThat(again.test()).isFalse();
            comm.recv(new int[1], 1, MPI.INT, 0, 0);
            comm.recv(new int[1], 1, MPI.INT, 0, 1);
            Request.waitAll(new Request[] {send, again});
        });
    }

    @Test
    void sendRecvShiftsAroundARing() throws Exception {
        onRanks(5, (comm, rank) -> {
            int next = (rank + 1) % 5;
            int previous = (rank + 4) % 5;
            int[] data = {rank, -1};
            Status status = comm.sendRecv(data, 1, MPI.INT, next, 7, MPI.slice(data, 1), 1, MPI.INT, previous, 7);
            assertThat(status.getSource()).isEqualTo(previous);
            assertThat(data).containsExactly(rank, previous);
            assertThat(comm.sendRecvReplace(data, 2, MPI.INT, previous, 8, next, 8)
                            .getTag())
                    .isEqualTo(8);
            assertThat(data).containsExactly(next, rank);
        });
    }

    @Test
    void oneArrayMayBeBothSidesOfASendRecv() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] data = new int[LARGE];
            Arrays.fill(data, rank);
            comm.sendRecv(data, LARGE, MPI.INT, (rank + 1) % 3, 0, data, LARGE, MPI.INT, (rank + 2) % 3, 0);
            assertThat(Arrays.stream(data).distinct()).containsExactly((rank + 2) % 3);
        });
    }

    @Test
    void nullProcessGivesItsOwnStatusAndMovesNothing() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] data = {7};
            comm.send(data, 1, MPI.INT, MPI.PROC_NULL, 0);
            comm.sSend(data, 1, MPI.INT, MPI.PROC_NULL, 0);
            comm.bSend(data, 1, MPI.INT, MPI.PROC_NULL, 0);
            Prequest persistent = comm.recvInit(data, 1, MPI.INT, MPI.PROC_NULL, 0);
            persistent.start();
            Message message = new Message();
            Status claimed = message.mProbe(MPI.PROC_NULL, 0, comm);
            assertThat(message.isNoProc()).isTrue();
            for (Status status : List.of(
                    claimed,
                    message.mRecv(data, 1, MPI.INT),
                    message.imProbe(MPI.PROC_NULL, 0, comm),
                    persistent.waitStatus(),
                    comm.recv(data, 1, MPI.INT, MPI.PROC_NULL, 0),
                    comm.iRecv(data, 1, MPI.INT, MPI.PROC_NULL, 0).waitStatus(),
                    comm.iSend(data, 1, MPI.INT, MPI.PROC_NULL, 0).waitStatus(),
                    comm.probe(MPI.PROC_NULL, 0),
                    comm.iProbe(MPI.PROC_NULL, 0),
                    comm.sendRecv(new int[1], 1, MPI.INT, MPI.PROC_NULL, 0, data, 1, MPI.INT, MPI.PROC_NULL, 0),
                    comm.sendRecvReplace(data, 1, MPI.INT, MPI.PROC_NULL, 0, MPI.PROC_NULL, 0))) {
                assertThat(status.getSource()).isEqualTo(MPI.PROC_NULL);
                assertThat(status.getTag()).isEqualTo(MPI.ANY_TAG);
                assertThat(status.getCount(MPI.INT)).isZero();
            }
            assertThat(data).containsExactly(7);
        });
    }

    @Test
    void probesDescribeAndMatchedProbesClaim() throws Exception {
        onRanks(3, (comm, rank) -> {
            Message message = new Message();
            assertThat(message.isNull()).isTrue();
            assertThat(comm.iProbe(MPI.ANY_SOURCE, 9)).isNull();
            assertThat(message.imProbe(MPI.ANY_SOURCE, 9, comm)).isNull();
            assertFails(MPI.ERR_REQUEST, () -> message.mRecv(null, 0, MPI.INT));
            int previous = (rank + 2) % 3;
            Request[] sends = new Request[3];
            for (int i = 0; i < 3; i++) {
                sends[i] = comm.iSend(new int[] {i, rank}, 2, MPI.INT, (rank + 1) % 3, i);
            }
            assertThat(comm.probe(MPI.ANY_SOURCE, 2).getCount(MPI.INT)).isEqualTo(2);
            assertThat(message.mProbe(previous, MPI.ANY_TAG, comm).getTag()).isZero();
            assertThat(message.isNull() || message.isNoProc()).isFalse();
            assertThat(comm.iProbe(previous, MPI.ANY_TAG).getTag()).isEqualTo(1);
            int[] into = new int[6];
            assertThat(message.mRecv(into, 2, MPI.INT).getSource()).isEqualTo(previous);
            assertThat(message.isNull()).isTrue();
            assertThat(message.imProbe(previous, MPI.ANY_TAG, comm).getTag()).isEqualTo(1);
            message.imRecv(MPI.slice(into, 2), 2, MPI.INT).waitFor();
            message.mProbe(previous, 2, comm);
            message.imRecv((Object) MPI.slice(into, 4), 2, MPI.INT).waitFor();
            assertThat(into).containsExactly(0, previous, 1, previous, 2, previous);
            Request.waitAll(sends);
        });
    }

    @Test
    void bufferedSendsCopyTheirDataUntilTheBufferIsFull() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] data = new int[LARGE];
            assertFails(MPI.ERR_BUFFER, () -> comm.bSend(data, 1025, MPI.INT, 0, 0));
            byte[] room = new byte[5 * (comm.packSize(LARGE, MPI.INT) + MPI.BSEND_OVERHEAD)];
            MPI.attachBuffer(room);
            assertFails(MPI.ERR_BUFFER, () -> MPI.attachBuffer(new byte[1]));
            Prequest[] persistent = {
                comm.bSendInit(data, LARGE, MPI.INT, 0, 0), comm.bSendInit(IntBuffer.wrap(data), LARGE, MPI.INT, 0, 0)
            };
            for (int round = 0; round < 2; round++) {
                data[LARGE - 1] = 0;
                comm.bSend(data, LARGE, MPI.INT, 0, 0);
                data[LARGE - 1]++;
                comm.ibSend(data, LARGE, MPI.INT, 0, 0).waitFor();
                data[LARGE - 1]++;
                comm.ibSend(IntBuffer.wrap(data), LARGE, MPI.INT, 0, 0).waitFor();
                for (Prequest request : persistent) {
                    data[LARGE - 1]++;
                    request.start();
                    request.waitFor();
                }
                assertFails(
                        MPI.ERR_BUFFER, () -> comm.bSend(new int[5 * LARGE + 1000], 5 * LARGE + 1000, MPI.INT, 0, 0));
                for (int i = 0; i < 5; i++) {
                    comm.recv(data, LARGE, MPI.INT, 0, 0);
                    assertThat(data[LARGE - 1]).isEqualTo(i);
                }
            }
            assertThat(MPI.detachBuffer()).isSameAs(room);
            assertThat(MPI.detachBuffer()).isNull();
        });
    }

    @Test
    void shortBufferedSendsNeedNoBuffer() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] data = new int[1024];
            data[1023] = 7;
            comm.bSend(data, 1024, MPI.INT, 0, 0);
            data[1023] = 0;
            comm.recv(data, 1024, MPI.INT, 0, 0);
            assertThat(data[1023]).isEqualTo(7);
        });
    }

    @Test
    void bufferedSendsThatAreUnderWayHoldTheirRoom() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] data = new int[LARGE];
            if (rank == 0) {
                MPI.attachBuffer(new byte[LARGE * Integer.BYTES + MPI.BSEND_OVERHEAD]);
                data[0] = 5;
                comm.bSend(data, LARGE, MPI.INT, 1, 0);
                assertFails(MPI.ERR_BUFFER, () -> comm.bSend(data, LARGE, MPI.INT, 2, 0));
            }
            comm.barrier();
            if (rank == 0) {
                MPI.detachBuffer();
            } else if (rank == 1) {
                comm.recv(data, LARGE, MPI.INT, 0, 0);
                assertThat(data[0]).isEqualTo(5);
            }
        });
    }

    @Test
    void persistentRequestsSendWhatTheBufferHoldsAtEachStart() throws Exception {
        onRanks(3, (comm, rank) -> {
            int next = (rank + 1) % 3;
            int previous = (rank + 2) % 3;
            int[] out = new int[1];
            IntBuffer view = IntBuffer.wrap(out);
            int[] in = new int[6];
            Prequest[] receives = new Prequest[6];
            for (int tag = 0; tag < 6; tag++) {
                receives[tag] = tag == 0
                        ? comm.recvInit(in, 1, MPI.INT, previous, 0)
                        : comm.recvInit(MPI.slice(in, tag), 1, MPI.INT, previous, tag);
            }
            Prequest[] sends = {
                comm.sendInit(out, 1, MPI.INT, next, 0), comm.sSendInit(out, 1, MPI.INT, next, 1),
                        comm.rSendInit(out, 1, MPI.INT, next, 2),
                comm.sendInit(view, 1, MPI.INT, next, 3), comm.sSendInit(view, 1, MPI.INT, next, 4),
                        comm.rSendInit(view, 1, MPI.INT, next, 5)
            };
            for (int round = 1; round <= 3; round++) {
                out[0] = 10 * round + rank;
                Prequest.startAll(receives);
                assertFails(MPI.ERR_REQUEST, receives[0]::start);
                comm.barrier();
                Prequest.startAll(sends);
                Request.waitAll(sends);
                Request.waitAll(receives);
                assertThat(in).containsOnly(10 * round + previous);
                assertThat(receives).noneMatch(Request::isNull);
            }
            sends[0].free();
            assertThat(sends[0].isNull()).isTrue();
            assertFails(MPI.ERR_REQUEST, sends[0]::start);
        });
    }

    @Test
    void persistentRequestsOutliveTheirCommunicator() throws Exception {
        onRanks(1, (comm, _) -> {
            Intracomm copy = comm.dup();
            Communicator underlying = copy.toCommunicator();
            int[] in = new int[1];
            Prequest[] pair = {copy.recvInit(in, 1, MPI.INT, 0, 0), copy.sendInit(new int[] {4}, 1, MPI.INT, 0, 0)};
            copy.free();
            Prequest.startAll(pair);
            Request.waitAll(pair);
            assertThat(in).containsExactly(4);
            pair[0].free();
            pair[1].free();
            assertThatThrownBy(underlying::barrier).isInstanceOf(IllegalStateException.class);
        });
    }

    @Test
    void threadsOfOneRankEachGetTheirOwnData() throws Exception {
        onRanks(1, (comm, _) -> {
            List<Callable<Boolean>> threads = new ArrayList<>();
            for (int thread = 0; thread < 3; thread++) {
                int tag = thread;
                threads.add(() -> {
                    boolean intact = true;

                    for (int i = 0; i < 1000; i++) {
                        int[] into = new int[2];
                        comm.sendRecv(new int[] {tag, i}, 2, MPI.INT, 0, tag, into, 2, MPI.INT, 0, tag);
                        intact &= into[0] == tag && into[1] == i;
                    }
                    return intact;
                });
            }
            try (ExecutorService pool = Executors.newFixedThreadPool(threads.size())) {
                assertThat(pool.invokeAll(threads)).allMatch(Future::resultNow);
            }
        });
    }

    @Test
    void mistakesHaveTheirClassAndTheJobGoesOn() throws Exception {
        onRanks(3, (comm, rank) -> {
            int[] data = new int[2];
            assertFails(MPI.ERR_RANK, () -> comm.send(data, 1, MPI.INT, 3, 0));
            assertFails(MPI.ERR_RANK, () -> comm.iSend(data, 1, MPI.INT, MPI.ANY_SOURCE, 0));
            assertFails(MPI.ERR_RANK, () -> comm.recv(data, 1, MPI.INT, -3, 0));
            assertFails(MPI.ERR_TAG, () -> comm.send(data, 1, MPI.INT, 0, MPI.ANY_TAG));
            assertFails(MPI.ERR_TAG, () -> comm.iProbe(0, -2));
            assertFails(MPI.ERR_COUNT, () -> comm.send(data, -1, MPI.INT, 0, 0));
            assertFails(MPI.ERR_TYPE, () -> comm.send(data, 1, MPI.DATATYPE_NULL, 0, 0));
            assertThatThrownBy(() -> comm.send(data, 1, MPI.INT, 7, 0))
                    .hasMessage("MPI_ERR_RANK: destination 7 is not a rank of a communicator of 3");
            Request send = comm.iSend(data, 2, MPI.INT, (rank + 1) % 3, 0);
            assertFails(MPI.ERR_TRUNCATE, () -> comm.recv(new int[2], 1, MPI.INT, MPI.ANY_SOURCE, 0));
            send.waitFor();
        });
    }
}
