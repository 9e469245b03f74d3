package io.tandem.compat;

import static io.tandem.compat.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Tandem;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SurvivalTest {
    /** Runs ranks 0 and 1. Rank 2 dies when it gets a message. */
    private static void withDeath(Ranks.Body survivor) throws MPIException {
        Ranks.initialize();
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        assertThatThrownBy(() -> Tandem.builder().survive(true).runLocal(3, session -> {
                    Intracomm comm = Intracomm.of(session.world());
                    comm.setErrhandler(MPI.ERRORS_RETURN);
                    if (session.rank() == 2) {
                        comm.recv(null, 0, MPI.INT, 0, 0);
                        throw new ArithmeticException("as planned");
                    }
                    try {
                        survivor.run(comm, session.rank());
                    } catch (Exception | AssertionError e) {
                        failures.add(e);
                        throw e;
                    }
                }))
                .satisfies(_ -> assertThat(failures).isEmpty())
                .hasMessage("as planned");
    }

    @Test
    void aDeathAndARevocationHaveTheirOwnClasses() throws Exception {
        withDeath((comm, rank) -> {
            if (rank == 0) {
                comm.send(null, 0, MPI.INT, 2, 0);
                Request named = comm.iRecv(null, 0, MPI.INT, 2, 0);
                assertFails(MPI.ERR_PROC_FAILED, named::waitFor);
                assertThat(named.isNull()).isTrue();
                assertFails(MPI.ERR_PROC_FAILED, () -> comm.recv(null, 0, MPI.INT, MPI.ANY_SOURCE, 0));
                comm.toCommunicator().revoke();
            } else {
                assertFails(MPI.ERR_REVOKED, () -> comm.recv(null, 0, MPI.INT, 0, 0));
            }
            assertThat(Intracomm.of(comm.toCommunicator().shrink()).getSize()).isEqualTo(2);
        });
    }

    @Test
    void everyWaitAndTestReportsADeathAndLeavesTheWildcardPending() throws Exception {
        withDeath((comm, rank) -> {
            int[] value = {7 * rank};
            if (rank == 1) {
                comm.recv(null, 0, MPI.INT, 0, 0);
                comm.send(value, 1, MPI.INT, 0, 0);
                return;
            }
            Request wildcard = comm.iRecv(value, 1, MPI.INT, MPI.ANY_SOURCE, 0);
            Request spare = comm.iRecv(null, 0, MPI.INT, 1, 1);
            Request[] both = {spare, wildcard};
            comm.send(null, 0, MPI.INT, 2, 0);
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> Request.waitAny(both),
                    () -> Request.testAny(both),
                    wildcard::waitFor,
                    wildcard::test,
                    wildcard::getStatus)) {
                assertFails(MPI.ERR_PROC_FAILED_PENDING, call);
            }
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> Request.waitSome(both),
                    () -> Request.testSome(both),
                    () -> Request.testAll(both),
                    () -> Request.waitAll(new Request[] {null, wildcard}))) {
                assertThatThrownBy(call)
                        .hasMessageStartingWith("MPI_ERR_IN_STATUS: request 1 failed with MPI_ERR_PROC_FAILED_PENDING");
            }
            spare.cancel();
            assertThat(Request.waitAny(new Request[] {wildcard, spare})).isOne();

            assertThat(comm.toCommunicator().failedRanks()).containsExactly(2);
            assertThat(Request.testAll(both)).isFalse();
            comm.send(null, 0, MPI.INT, 1, 0);
            assertThat(Request.waitAny(both)).isOne();
            assertThat(value).containsExactly(7);
        });
    }
}
