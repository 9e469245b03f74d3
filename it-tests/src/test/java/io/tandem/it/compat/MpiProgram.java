package io.tandem.it.compat;

import java.nio.IntBuffer;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;
import mpi.Win;

/** A program that knows only package {@code mpi}. Its argument chooses what it does. */
public final class MpiProgram {
    /** Ints enough that a send waits for its receive. */
    private static final int LARGE = 300_000;

    private static final Intracomm WORLD = MPI.COMM_WORLD;

    private MpiProgram() {}

    public static void main(String[] args) throws MPIException {
        String choice = MPI.Init(args)[0];
        switch (choice) {
            case "tour" -> tour(WORLD.getRank(), WORLD.getSize());
            case "mistake" -> onRankOne(() -> WORLD.send(new int[1], 1, MPI.INT, 99, 0));
            case "local-mistake" -> onRankOne(() -> Datatype.createContiguous(-1, MPI.INT));
            case "abort" -> onRankOne(() -> WORLD.abort(42));
            case "throw" -> throwBeforeFinally();
            case "replace" -> replaceInFinally();
            default -> throw new IllegalArgumentException(choice);
        }
        MPI.Finalize();
    }

    private interface Step {
        void run() throws MPIException;
    }

    private static void onRankOne(Step fatal) throws MPIException {
        if (WORLD.getRank() == 1) {
            try {
                fatal.run();
            } finally {
                System.out.println("survived");
            }
        }
    }

    private static void throwBeforeFinally() throws MPIException {
        Win win = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, WORLD);
        try {
            if (WORLD.getRank() == 1) {
                throw new ArithmeticException("the real cause");
            }
            WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM);
        } finally {
            win.free();
            MPI.Finalize();
        }
    }

    private static void replaceInFinally() throws MPIException {
        try {
            if (WORLD.getRank() == 1) {
                throw new ArithmeticException("the real cause");
            }
            WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
        } finally {
            WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM);
        }
    }

    private static void tour(int rank, int size) throws MPIException {
        CartComm ring = WORLD.createCart(new int[] {size}, new boolean[] {true}, false);
        ShiftParms shift = ring.shift(0, 1);

        IntBuffer total = MPI.newIntBuffer(1);
        Win win = new Win(total, 1, 1, MPI.INFO_NULL, ring);
        win.fence(0);
        win.accumulate(MPI.newIntBuffer(1).put(0, rank + 1), 1, MPI.INT, 0, 0, 1, MPI.INT, MPI.SUM);
        win.fence(0);
        win.free();
        WORLD.iBcast(total, 1, MPI.INT, 0).waitFor();

        WORLD.setErrhandler(MPI.ERRORS_RETURN);
        int errorClass = MPI.SUCCESS;
        try {
            WORLD.bcast(total, 2, MPI.INT, 0);
        } catch (MPIException e) {
            errorClass = e.getErrorClass();
        }

        // The buffer is never detached, so Finalize must see the last send through.
        int[] data = new int[LARGE];
        MPI.attachBuffer(new byte[WORLD.packSize(LARGE, MPI.INT) + MPI.BSEND_OVERHEAD]);
        data[LARGE - 1] = rank;
        ring.bSend(data, LARGE, MPI.INT, shift.getRankDest(), 0);
        ring.recv(data, LARGE, MPI.INT, shift.getRankSource(), 0);
        System.out.println("rank %d of %s: total %d, error %d, from %d"
                .formatted(rank, MPI.INFO_ENV.get("maxprocs"), total.get(0), errorClass, data[LARGE - 1]));
    }
}
