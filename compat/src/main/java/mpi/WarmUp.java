package mpi;

import io.tandem.Blocks;
import io.tandem.Span;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.List;

/** Readies this package's side of the common calls, as opening a session does Tandem's. It sends nothing. */
final class WarmUp {
    private WarmUp() {}

    static void run() {
        ByteBuffer out = ByteBuffer.allocateDirect(2 * Long.BYTES);
        ByteBuffer in = ByteBuffer.allocateDirect(2 * Long.BYTES);
        int[] counts = {1, 1};
        int[] displs = {0, 1};
        Blocks into = Buffers.blocks(in, counts, displs, MPI.BYTE, 2);
        Overlaps.apart(Buffers.blocks(out, counts, displs, MPI.BYTE, 2), into, out, in);

        double[] values = {0};
        Span result = Buffers.operand(values, 1, MPI.DOUBLE);
        Overlaps.apart(Buffers.span(out, 1, MPI.DOUBLE), result, out, values);
        Op.forCollective(MPI.MAX, MPI.DOUBLE);

        try {
            for (Class<?> type : List.of(Transfers.class, Reductions.class, Request.class, Status.class)) {
                MethodHandles.lookup().ensureInitialized(type);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
