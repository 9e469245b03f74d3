package io.tandem.collectives.internal;

import java.util.List;

/**
 * One rank's part in a collective. A step starts once the steps it waits for have finished and, if it is a send or a
 * receive, once the previous one of its direction for the same peer has started.
 *
 * @param algorithm the name of the algorithm, which is the same on every rank of a correct call
 */
public record Schedule(String algorithm, List<Entry> entries, long scratchBytes) {
    /**
     * A step and its place in the order.
     *
     * @param after the indices of earlier entries that must have finished
     */
    public record Entry(Step step, List<Integer> after) {}
}
