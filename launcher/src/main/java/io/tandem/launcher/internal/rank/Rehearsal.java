package io.tandem.launcher.internal.rank;

import java.nio.DoubleBuffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * The two-rank job that {@code bin/tandem} records for the JDK's start-up cache. With the warm-up that opening a session
 * does, it uses the classes that most jobs use.
 */
final class Rehearsal {
    private Rehearsal() {}

    static void main(String[] arguments) throws MPIException {
        MPI.Init(arguments);
        int peer = 1 - MPI.COMM_WORLD.getRank();
        DoubleBuffer out = MPI.newDoubleBuffer(2);
        DoubleBuffer in = MPI.newDoubleBuffer(2);
        int[] counts = {1, 1};
        int[] offsets = {0, 1};
        Request.waitAll(new Request[] {
            MPI.COMM_WORLD.iRecv(in, 1, MPI.DOUBLE, peer, 0), MPI.COMM_WORLD.iSend(out, 1, MPI.DOUBLE, peer, 0)
        });
        MPI.COMM_WORLD
                .iAllToAllv(out, counts, offsets, MPI.DOUBLE, in, counts, offsets, MPI.DOUBLE)
                .waitFor();
        double[] seconds = {MPI.wtime()};
        MPI.COMM_WORLD.allReduce(seconds, 1, MPI.DOUBLE, MPI.SUM);
        MPI.COMM_WORLD.bcast(seconds, 1, MPI.DOUBLE, 0);
        System.out.printf("the peer is rank %d, after %.1f s%n", peer, seconds[0]);
        MPI.Finalize();
    }
}
