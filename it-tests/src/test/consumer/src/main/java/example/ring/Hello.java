package example.ring;

import io.tandem.Tandem;
import mpi.MPI;
import mpi.MPIException;

final class Hello {
    void main(String[] arguments) throws MPIException {
        if (Tandem.runAsRanks(2, arguments)) {
            return;
        }
        MPI.Init(arguments);
        IO.println("hello from " + MPI.COMM_WORLD.getRank());
        MPI.Finalize();
    }
}
