package io.tandem.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.FutureTask;
import mpi.Comm;
import mpi.MPI;

/** Takes MPI from before {@code Init} to after {@code Finalize}, which a class loader can do only once. */
public final class Lifetime {
    private Lifetime() {}

    public static void live() throws Exception {
        assertThat(MPI.isInitialized() || MPI.isFinalized() || MPI.COMM_WORLD.isNull())
                .isFalse();
        assertThatThrownBy(MPI.COMM_WORLD::getRank).hasMessage("MPI is not initialized.");
        assertThatThrownBy(MPI::Finalize).hasMessage("MPI is not initialized.");

        assertThat(MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE))
                .isEqualTo(MPI.THREAD_MULTIPLE)
                .isEqualTo(MPI.queryThread());
        assertThat(MPI.isThreadMain()).isTrue();
        FutureTask<Boolean> elsewhere = new FutureTask<>(MPI::isThreadMain);
        Thread.ofVirtual().start(elsewhere);
        assertThat(elsewhere.get()).isFalse();
        MPI.COMM_SELF.setErrhandler(MPI.ERRORS_RETURN);
        assertThatThrownBy(MPI.INT::free).hasMessageStartingWith("MPI_ERR_TYPE");
        Comm copy = MPI.COMM_WORLD.dup();

        MPI.Finalize();
        assertThat(MPI.isInitialized() && MPI.isFinalized()).isTrue();
        assertThatThrownBy(copy::barrier).hasMessage("MPI is finalized.");
        assertThatThrownBy(MPI::wtime).hasMessage("MPI is finalized.");
    }
}
