package io.tandem;

import org.jspecify.annotations.Nullable;

/**
 * The collectives, declared once for the three ways to use them:
 *
 * {@snippet :
 * world.allreduce(mine, total, Reduction.SUM);                              // run it
 * Request request = world.start().allreduce(mine, total, Reduction.SUM);    // start it
 * Plan<Request> plan = world.plan().allreduce(mine, total, Reduction.SUM);  // keep it
 * }
 *
 * <p>All ranks of a communicator must make the same collective calls in the same order, each in any of the three ways.
 * A buffer that only the root uses is ignored elsewhere; pass {@link Span#EMPTY} or {@link Blocks#EMPTY}. Where a
 * method allows it, {@link Span#IN_PLACE} or {@link Blocks#IN_PLACE} stands for one of the buffers, as in MPI.
 *
 * <p>Reductions combine operands in rank order unless they are commutative. Either way the order is fixed, so a
 * floating-point result is the same on every rank and in every run.
 *
 * @param <R> what a call returns: nothing, a request or a plan
 */
public interface Collectives<R extends @Nullable Object> {
    /** Finishes on no rank before all have called it. */
    R barrier();

    /** Copies the root's {@code data} to every other rank's. */
    R broadcast(Span data, int root);

    /** Collects equal parts at the root, in rank order. The root's {@code send} may be in place. */
    R gather(Span send, Span receive, int root);

    /** Collects each rank's part in its block at the root. The root's {@code send} may be in place. */
    R gatherv(Span send, Blocks receive, int root);

    /** Deals equal parts of the root's {@code send}, in rank order. The root's {@code receive} may be in place. */
    R scatter(Span send, Span receive, int root);

    /** Deals the root's blocks, one to each rank. The root's {@code receive} may be in place. */
    R scatterv(Blocks send, Span receive, int root);

    /** Collects equal parts on every rank. {@code send} may be in place. */
    R allgather(Span send, Span receive);

    /** Collects each rank's part in its block on every rank. {@code send} may be in place. */
    R allgatherv(Span send, Blocks receive);

    /** Sends the p-th of equal parts to rank p, and receives rank p's as the p-th. {@code send} may be in place. */
    R alltoall(Span send, Span receive);

    /**
     * Sends block p to rank p, and receives rank p's in block p. {@code send} may be in place. Blocks may differ in
     * layout, so this is MPI's alltoallw too.
     */
    R alltoallv(Blocks send, Blocks receive);

    /**
     * Sends block i to {@code destinations[i]} and receives block j from {@code sources[j]}, skipping {@link
     * Communicator#NULL_RANK}. Where a rank is named twice, blocks meet in order.
     */
    R neighborAlltoall(int[] destinations, Blocks send, int[] sources, Blocks receive);

    /** Combines all ranks' vectors, element by element, at the root. The root's {@code send} may be in place. */
    R reduce(Span send, Span receive, Reduction reduction, int root);

    /** Combines all ranks' vectors, element by element, on every rank. {@code send} may be in place. */
    R allreduce(Span send, Span receive, Reduction reduction);

    /** Replaces {@code data} by the combination of all ranks' {@code data}. */
    default R allreduce(Span data, Reduction reduction) {
        return allreduce(Span.IN_PLACE, data, reduction);
    }

    /**
     * Combines all ranks' vectors and gives rank p the p-th of equal parts. If {@code send} is in place, {@code
     * receive} holds the whole vector and the result replaces its start.
     */
    R reduceScatter(Span send, Span receive, Reduction reduction);

    /** As {@link #reduceScatter(Span, Span, Reduction)}, where rank p's part has {@code counts[p]} elements. */
    R reduceScatter(Span send, Span receive, long[] counts, Reduction reduction);

    /** Gives rank p the combination of the vectors of ranks 0 to p. {@code send} may be in place. */
    R scan(Span send, Span receive, Reduction reduction);

    /** As {@link #scan}, over ranks 0 to p - 1. Rank 0's {@code receive} stays as it is. */
    R exscan(Span send, Span receive, Reduction reduction);
}
