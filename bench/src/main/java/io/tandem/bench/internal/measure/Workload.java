package io.tandem.bench.internal.measure;

/** One operation at one size, on one rank. All ranks make the same calls, and only {@link #run} is timed. */
interface Workload {
    /** Writes the payloads of a new round. */
    void prepare(long round);

    /** Waits until the other ranks are ready too, unless the operation itself keeps them in step. */
    default void align() {}

    void run();

    /** Returns whether this rank's clock sees a whole operation. */
    default boolean isTimedHere() {
        return true;
    }

    /** Throws an {@link IllegalStateException} unless all that arrived is the round's. */
    void verify(long round);
}
