package io.tandem.internal.news;

import java.util.function.Consumer;

/** What a job's coordinator tells its host. Calls come on the coordinator's thread, and must not block. */
public interface JobListener {
    /** A rank's JVM has reached the coordinator. */
    default void connected(int rank, String host) {}

    /** A rank has begun to open a session. */
    default void joined(int rank) {}

    /** All ranks have begun to open a session, and are told of each other now. */
    default void formed(boolean survives) {}

    /** A rank has closed a session. */
    default void closed(int rank) {}

    /** A rank has something to tell. */
    default void told(int rank, String topic, byte[] data) {}

    /** A rank of a job that survives has died. */
    default void died(JobFailure death) {}

    /** A rank wants another job started. It hears only if that comes to nothing. */
    default void spawn(SpawnOrder order, Consumer<String> refusal) {
        refusal.accept(SpawnOrder.NO_LAUNCHER);
    }

    /** The job has failed. Called at most once, before the ranks hear of it. */
    default void failed(JobFailure failure) {}

    /** Every rank has exited with code 0 or been survived, and all that they sent has been read. Never called if the job fails. */
    default void finished() {}
}
