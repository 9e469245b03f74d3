package io.tandem.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Tandem;
import java.nio.IntBuffer;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * Runs a test on ranks that are threads, each with its own communicator. MPI's static state is that of a job of one
 * rank, under {@code ERRORS_RETURN}; whatever needs a process for each rank is tested under the launcher.
 */
final class Ranks {
    interface Body {
        void run(Intracomm comm, int rank) throws Exception;
    }

    private Ranks() {}

    static synchronized void initialize() throws MPIException {
        if (!MPI.isInitialized()) {
            MPI.Init(new String[] {"two", "words"});
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
        }
    }

    static void onRanks(int ranks, Body body) throws MPIException {
        initialize();
        Tandem.runLocal(ranks, session -> {
            Intracomm comm = Intracomm.of(session.world());
            comm.setErrhandler(MPI.ERRORS_RETURN);
            body.run(comm, comm.getRank());
            comm.barrier();
        });
    }

    static void assertFails(int errorClass, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOfSatisfying(MPIException.class, e -> {
            assertThat(e.getErrorClass()).as(e.getMessage()).isEqualTo(errorClass);
            assertThat(e.getErrorCode()).isEqualTo(errorClass);
        });
    }

    /** Returns a direct buffer. */
    static IntBuffer ints(int... values) {
        return MPI.newIntBuffer(values.length).put(0, values);
    }

    static int[] contents(IntBuffer buffer) {
        int[] values = new int[buffer.capacity()];
        buffer.duplicate().clear().get(values);
        return values;
    }

    static Datatype committed(Datatype type) throws MPIException {
        type.commit();
        return type;
    }
}
