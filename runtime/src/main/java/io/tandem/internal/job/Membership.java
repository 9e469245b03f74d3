package io.tandem.internal.job;

import io.tandem.transport.internal.stream.SocketStream;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A rank's place in a job that has formed. Safe from any thread. */
public interface Membership {
    int MAX_TOLD_BYTES = 1 << 20;

    int rank();

    int size();

    /** Returns a name that all ranks of this job share and no other job has. It is no secret, and fits a file name. */
    String jobId();

    String hostName(int rank);

    /** Returns a number that the ranks of one host share. */
    int hostNumber(int rank);

    /** Returns the connection to another rank: authenticated and blocking. The caller closes it. */
    SocketStream socketTo(int rank);

    /** Calls {@code listener} once with the job's first failure, naming rank, host and cause, even if that is past. */
    void onJobFailure(Consumer<String> listener);

    /** Tells the job that this rank has lost its link to {@code peer}. Does not block. */
    void reportLost(int peer, String cause);

    /** Tells the job that this rank cannot go on. Does not block. */
    void reportFailure(String cause);

    /** Sets what answers the coordinator's questions. It runs on the lifeline thread, and must be quick. */
    void onQuestion(UnaryOperator<String> answerer);

    /**
     * Hands up to {@link #MAX_TOLD_BYTES} to the coordinator's listener, and waits until they are on their way. Call it
     * before {@link #leave}.
     */
    void tell(String topic, byte[] data);

    /**
     * Ends the job with an exit code. Under the launcher it never returns.
     *
     * @param followOn whether another rank may be about to give the real cause
     */
    void abort(int exitCode, boolean followOn);

    /** Returns whether a launcher would report an exception that ends this rank. */
    default boolean awaitsExceptions() {
        return false;
    }

    /** Tells the job that an exception is on its way out of this rank, so that it waits for that before it blames anyone. */
    default void announceException() {}

    /** Does the part of {@link #leave} that a next session needs, for a rank whose links have yet to drain. */
    default void beginLeaving() {}

    /** Tells the job that this rank has closed. Does not wait for other ranks. */
    void leave();
}
