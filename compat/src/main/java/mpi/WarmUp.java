package mpi;

import io.tandem.ProgressPolicy;
import io.tandem.Session;
import io.tandem.Tandem;
import io.tandem.Transport;
import java.nio.ByteBuffer;

/**
 * Readies this package's side of the common calls, as opening a session does Tandem's. It makes them in a job of its own
 * with one rank, so that they show in no profile.
 */
final class WarmUp {
    private WarmUp() {}

    static void run() {
        Tandem.builder()
                .transport(Transport.AUTO)
                .progress(ProgressPolicy.caller())
                .runLocal(1, WarmUp::call);
    }

    private static void call(Session session) throws MPIException {
        Intracomm self = Intracomm.of(session.world());
        ByteBuffer out = ByteBuffer.allocateDirect(Long.BYTES);
        ByteBuffer in = ByteBuffer.allocateDirect(Long.BYTES);
        int[] counts = {1};
        int[] displs = {0};
        self.send(out, 1, MPI.BYTE, 0, 0);
        self.recv(in, 1, MPI.BYTE, 0, 0);
        Request.waitAll(new Request[] {self.iRecv(in, 1, MPI.BYTE, 0, 0), self.iSend(out, 1, MPI.BYTE, 0, 0)});
        self.barrier();
        self.iAllToAllv(out, counts, displs, MPI.BYTE, in, counts, displs, MPI.BYTE)
                .waitFor();
        self.sendRecv(counts, 1, MPI.INT, 0, 0, new int[1], 1, MPI.INT, 0, 0);
        self.bcast(counts, 1, MPI.INT, 0);
        self.allReduce(new double[1], new double[1], 1, MPI.DOUBLE, MPI.SUM);
    }
}
