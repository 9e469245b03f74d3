package mpi;

import static io.tandem.Span.EMPTY;

import io.tandem.Blocks;
import io.tandem.Communicator;
import io.tandem.Reduction;
import io.tandem.TandemException;
import java.time.Duration;

/**
 * Finds ranks that are in different collectives, where these go as messages. Each begins with Tandem's collective of its
 * kind, without data, so that Tandem compares it with what the other ranks call.
 */
record Matching(Context context) {
    private static final Reduction NOTHING = Reduction.of((_, _, _, _) -> {}, false);
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /** The uneven form never goes through other ranks, so a rank that only sends waits for nobody. */
    void gather(int root) {
        ranks().gatherv(EMPTY, emptyBlocksAt(root), root);
    }

    void scatter(int root) {
        ranks().scatterv(emptyBlocksAt(root), EMPTY, root);
    }

    void allgather() {
        ranks().allgather(EMPTY, EMPTY);
    }

    void alltoall() {
        ranks().alltoall(EMPTY, EMPTY);
    }

    void reduce(int root) {
        ranks().reduce(EMPTY, EMPTY, NOTHING, root);
    }

    void allreduce() {
        ranks().allreduce(EMPTY, EMPTY, NOTHING);
    }

    void scan() {
        ranks().scan(EMPTY, EMPTY, NOTHING);
    }

    void reduceScatter() {
        ranks().reduceScatter(EMPTY, EMPTY, NOTHING);
    }

    /**
     * Finishes a send to a rank from which nothing is due. Two ranks that only send to each other get past the empty
     * collective, and would wait for ever with large parts. The later of them finds the other's.
     */
    void finishOneWay(Transfer sending, int rank) {
        if (!endsSoon(sending) && context.hidden.messages().iprobe(rank, 0).isPresent() && !endsSoon(sending)) {
            throw new IllegalStateException(
                    "rank " + rank + " does not take its part, but sends one; they differ in the call or its root");
        }
        sending.finish();
    }

    private static boolean endsSoon(Transfer sending) {
        try {
            for (var part = sending.pending(); part != null; part = sending.pending()) {
                io.tandem.Request.awaitAny(PATIENCE, part);
            }
            return true;
        } catch (TandemException e) {
            if (e.reason() != TandemException.Reason.TIMED_OUT) {
                throw e;
            }
            return false;
        }
    }

    private Blocks emptyBlocksAt(int root) {
        return context.rank == root ? Blocks.even(EMPTY, context.size()) : Blocks.EMPTY;
    }

    private Communicator ranks() {
        return context.communicator();
    }
}
