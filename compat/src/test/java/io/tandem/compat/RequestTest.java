package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static io.tandem.compat.Ranks.onRanks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

class RequestTest {
    @Test
    void nullAndInactiveRequestsAreDoneWithTheEmptyStatus() throws Exception {
        onRanks(1, (comm, _) -> {
            Prequest inactive = comm.recvInit(new int[1], 1, MPI.INT, 0, 0);
            Request[] idle = {MPI.REQUEST_NULL, inactive, null};
            List<Status> statuses = new ArrayList<>(List.of(new Status()));
            for (Request request : List.of(MPI.REQUEST_NULL, inactive)) {
                request.waitFor();
                assertThat(request.test()).isTrue();
                statuses.addAll(List.of(request.waitStatus(), request.testStatus(), request.getStatus()));
            }
            statuses.addAll(List.of(Request.waitAllStatus(idle)));
            statuses.addAll(List.of(Request.testAllStatus(idle)));
            for (Request[] requests : List.of(idle, new Request[0])) {
                assertThat(Request.testAll(requests)).isTrue();
                assertThat(Request.waitAny(requests)).isEqualTo(MPI.UNDEFINED);
                assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
                assertThat(Request.testAnyStatus(requests).getIndex()).isEqualTo(MPI.UNDEFINED);
                assertThat(Request.waitSome(requests)).isNull();
                assertThat(Request.testSome(requests)).isNull();
                assertThat(Request.waitSomeStatus(requests)).isNull();
                assertThat(Request.testSomeStatus(requests)).isNull();
                statuses.add(Request.waitAnyStatus(requests));
            }
            for (Status status : statuses) {
                assertThat(status.getSource()).isEqualTo(MPI.ANY_SOURCE);
                assertThat(status.getTag()).isEqualTo(MPI.ANY_TAG);
                assertThat(status.getCount(MPI.INT)).isZero();
                assertThat(status.isCancelled()).isFalse();
            }
            assertThat(inactive.isNull()).isFalse();
            assertFails(MPI.ERR_REQUEST, MPI.REQUEST_NULL::cancel);
        });
    }

    @Test
    void testsOfPendingRequestsChangeNothing() throws Exception {
        onRanks(1, (comm, _) -> {
            Request[] requests = receives(comm, 2);
            Request pending = requests[1];
            assertThat(pending.test()).isFalse();
            assertThat(pending.testStatus()).isNull();
            assertThat(pending.getStatus()).isNull();
            assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
            assertThat(Request.testAnyStatus(requests)).isNull();
            assertThat(Request.testSome(requests)).isEmpty();
            assertThat(Request.testSomeStatus(requests)).isEmpty();
            deliver(comm, requests, 2);
            assertThat(Request.testAll(requests)).isFalse();
            assertThat(Request.testAllStatus(requests)).isNull();
            assertThat(requests[2].isNull()).isFalse();
            deliver(comm, requests, 1);
            assertThat(Request.testAllStatus(requests))
                    .extracting(Status::getTag)
                    .containsExactly(MPI.ANY_TAG, 1, 2);
            assertThat(requests).allMatch(Request::isNull);
        });
    }

    @Test
    void anyAndSomeReportEachRequestOnceByItsIndex() throws Exception {
        onRanks(1, (comm, _) -> {
            Request[] requests = receives(comm, 13);
            deliver(comm, requests, 12);
            assertThat(Request.waitAny(requests)).isEqualTo(12);
            deliver(comm, requests, 11);
            assertThat(Request.testAny(requests)).isEqualTo(11);
            deliver(comm, requests, 10);
            assertThat(Request.waitAnyStatus(requests))
                    .extracting(Status::getIndex, Status::getTag)
                    .containsExactly(10, 10);
            deliver(comm, requests, 9);
            assertThat(Request.testAnyStatus(requests))
                    .extracting(Status::getIndex, Status::getTag)
                    .containsExactly(9, 9);
            deliver(comm, requests, 8, 1);
            assertThat(Request.waitSome(requests)).containsExactly(1, 8);
            deliver(comm, requests, 7, 2);
            assertThat(Request.testSome(requests)).containsExactly(2, 7);
            deliver(comm, requests, 6, 3);
            assertThat(Request.waitSomeStatus(requests))
                    .extracting(Status::getTag)
                    .containsExactly(3, 6);
            deliver(comm, requests, 5, 4);
            assertThat(Request.testSomeStatus(requests))
                    .extracting(Status::getIndex)
                    .containsExactly(4, 5);
            deliver(comm, requests, 13);
            assertThat(requests[13].testStatus().getTag()).isEqualTo(13);
            assertThat(requests).allMatch(Request::isNull);
        });
    }

    @Test
    void waitAnyWaitsForAnotherRank() throws Exception {
        onRanks(3, (comm, rank) -> {
            if (rank > 0) {
                comm.recv(null, 0, MPI.INT, 0, 0);
                comm.send(null, 0, MPI.INT, 0, 0);
                return;
            }
            Request[] requests = {null, comm.iRecv(null, 0, MPI.INT, 1, 0), comm.iRecv(null, 0, MPI.INT, 2, 0)};
            for (int peer = 2; peer > 0; peer--) {
                comm.send(null, 0, MPI.INT, peer, 0);
                assertThat(Request.waitAny(requests)).isEqualTo(peer);
            }
        });
    }

    @Test
    void cancelWithdrawsOnlyAReceiveThatHasNotMatched() throws Exception {
        onRanks(1, (comm, _) -> {
            int[] into = new int[1];
            Prequest receive = comm.recvInit(into, 1, MPI.INT, 0, 0);
            receive.start();
            receive.cancel();
            assertThat(receive.waitStatus().isCancelled()).isTrue();
            receive.start();
            Request send = comm.isSend(new int[] {3}, 1, MPI.INT, 0, 0);
            send.cancel();
            assertThat(send.waitStatus().isCancelled()).isFalse();
            receive.cancel();
            assertThat(receive.waitStatus().isCancelled()).isFalse();
            assertThat(into).containsExactly(3);
        });
    }

    @Test
    void freedRequestStillCompletes() throws Exception {
        onRanks(1, (comm, _) -> {
            Request send = comm.isSend(new int[] {3}, 1, MPI.INT, 0, 0);
            send.free();
            assertThat(send.isNull()).isTrue();
            int[] into = new int[1];
            comm.recv(into, 1, MPI.INT, 0, 0);
            assertThat(into).containsExactly(3);
        });
    }

    @Test
    void failureAmongManyIsInStatusAndTheOthersComplete() throws Exception {
        onRanks(1, (comm, _) -> {
            Request[] requests = receives(comm, 3);
            Request[] sends = {
                comm.iSend(new int[1], 1, MPI.INT, 0, 1),
                comm.iSend(null, 0, MPI.INT, 0, 2),
                comm.iSend(new int[1], 1, MPI.INT, 0, 3)
            };
            Request.waitAll(sends);
            assertFails(MPI.ERR_TRUNCATE, requests[3]::waitFor);
            assertThatThrownBy(() -> Request.waitAll(requests))
                    .hasMessageStartingWith("MPI_ERR_IN_STATUS: request 1 failed")
                    .cause()
                    .hasMessageStartingWith("MPI_ERR_TRUNCATE");
            assertThat(requests).allMatch(Request::isNull);
        });
    }

    @Test
    void interruptedWaitLeavesTheRequestPending() throws Exception {
        onRanks(1, (comm, _) -> {
            Request receive = receives(comm, 1)[1];
            Thread.currentThread().interrupt();
            assertFails(MPI.ERR_PENDING, receive::waitFor);
            assertThat(Thread.interrupted()).isTrue();
            comm.send(null, 0, MPI.INT, 0, 1);
            assertThat(receive.waitStatus().getTag()).isEqualTo(1);
        });
    }

    /** Returns the null request, and then an empty receive for each tag from 1. */
    private static Request[] receives(Comm comm, int lastTag) throws MPIException {
        Request[] requests = new Request[lastTag + 1];
        requests[0] = MPI.REQUEST_NULL;
        for (int tag = 1; tag <= lastTag; tag++) {
            requests[tag] = comm.iRecv(null, 0, MPI.INT, 0, tag);
        }
        return requests;
    }

    /** Returns when these receives are done, without completing them. */
    private static void deliver(Comm comm, Request[] requests, int... tags) throws MPIException {
        for (int tag : tags) {
            comm.send(null, 0, MPI.INT, 0, tag);
            while (requests[tag].getStatus() == null) {
                Thread.onSpinWait();
            }
        }
    }
}
