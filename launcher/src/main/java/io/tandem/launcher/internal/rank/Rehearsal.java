package io.tandem.launcher.internal.rank;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.ElementType;
import io.tandem.FileRegion;
import io.tandem.Layout;
import io.tandem.Reduction;
import io.tandem.SharedFile;
import io.tandem.Span;
import io.tandem.TandemException;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/**
 * The two-rank job that the launcher records for the JDK's start-up cache. It uses the classes that most jobs use, which
 * the cache then holds ready loaded.
 */
final class Rehearsal {
    /** Too many doubles for an eager message. */
    private static final int LONG_COUNT = 100_000;

    private static final long LATE_MS = 100;

    private Rehearsal() {}

    static void main(String[] arguments) throws MPIException, InterruptedException {
        MPI.Init(arguments);
        int peer = 1 - MPI.COMM_WORLD.getRank();
        for (int count : new int[] {1, LONG_COUNT}) {
            exchange(MPI.newDoubleBuffer(2 * count), MPI.newDoubleBuffer(2 * count), count, peer);
            collect(MPI.COMM_WORLD.toCommunicator(), new long[2 * count], new long[2 * count], peer);
        }
        save(MPI.COMM_WORLD.toCommunicator());
        recover(MPI.COMM_WORLD.toCommunicator().duplicate());
        // The other rank falls asleep meanwhile.
        Thread.sleep(peer * LATE_MS);
        double[] seconds = {MPI.wtime()};
        MPI.COMM_WORLD.allReduce(seconds, 1, MPI.DOUBLE, MPI.SUM);
        MPI.COMM_WORLD.bcast(seconds, 1, MPI.DOUBLE, 1);
        System.out.printf("the peer is rank %d, after %.1f s%n", peer, seconds[0]);
        MPI.Finalize();
    }

    private static void exchange(DoubleBuffer out, DoubleBuffer in, int count, int peer) throws MPIException {
        int[] counts = {count, count};
        int[] offsets = {0, count};
        Request.waitAll(new Request[] {
            MPI.COMM_WORLD.iRecv(in, count, MPI.DOUBLE, peer, 0), MPI.COMM_WORLD.iSend(out, count, MPI.DOUBLE, peer, 0)
        });
        MPI.COMM_WORLD
                .iAllToAllv(out, counts, offsets, MPI.DOUBLE, in, counts, offsets, MPI.DOUBLE)
                .waitFor();
    }

    /** Writes large pieces and then small ones, in the cache's own folder. */
    private static void save(Communicator world) {
        try (SharedFile file = SharedFile.open(world, Path.of("rehearsal"), CREATE, WRITE, DELETE_ON_CLOSE)) {
            for (long width : new long[] {LONG_COUNT, LONG_COUNT / 1000}) {
                Layout bands = Layout.of(ElementType.LONG).repeat(width).resized(0, 2 * width * Long.BYTES);
                FileRegion own = FileRegion.at(world.rank() * width * Long.BYTES);
                file.writeAll(Span.of(new long[LONG_COUNT]), own.laidOutAs(bands));
            }
        }
    }

    private static void recover(Communicator ranks) {
        try (ranks) {
            ranks.agree(true);
            ranks.revoke();
            try {
                ranks.allreduce(1, Reduction.SUM);
            } catch (TandemException revoked) {
                ranks.failedRanks();
            }
            ranks.shrink().close();
        }
    }

    private static void collect(Communicator world, long[] out, long[] in, int peer) {
        world.sendrecv(Span.of(out), peer, 0, Span.of(in), Communicator.ANY_SOURCE, 0);
        world.allreduce(Span.of(out), Span.of(in), Reduction.SUM);
        world.ialltoallv(Blocks.even(Span.of(out), 2), Blocks.even(Span.of(in), 2))
                .await();
    }
}
