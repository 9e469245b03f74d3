package io.tandem;

import org.jspecify.annotations.Nullable;

/**
 * A place in another rank's window.
 *
 * @param rank the window's owner, or {@link Communicator#NULL_RANK} for an access that does nothing
 * @param offset where the access starts, in elements of the owner's window memory
 * @param layout how the data lies from there on, repeated as far as the data reaches; null if it lies packed
 */
public record Target(int rank, long offset, @Nullable Layout layout) {
    /** Returns the place of packed data. */
    public static Target at(int rank, long offset) {
        return new Target(rank, offset, null);
    }

    /**
     * Returns the same place, for data that lies there in {@code layout}. The data may end inside an element. Each run of
     * adjacent bytes travels by itself, so a layout of many short runs is slow.
     */
    public Target laidOutAs(Layout layout) {
        return new Target(rank, offset, layout);
    }
}
