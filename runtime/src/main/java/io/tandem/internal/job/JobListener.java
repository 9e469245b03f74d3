package io.tandem.internal.job;

/** What a {@link Coordinator} tells its host. Calls come on the coordinator's thread, and must not block. */
public interface JobListener {
    /** A rank's JVM has reached the coordinator. */
    default void connected(int rank, String host) {}

    /** A rank has begun to open a session. */
    default void joined(int rank) {}

    /** A rank has closed a session. */
    default void closed(int rank) {}

    /** A rank has called {@link Membership#tell}. */
    default void told(int rank, String topic, byte[] data) {}

    /** The job has failed. Called at most once, before the ranks hear of it. */
    default void failed(Failure failure) {}

    /** Every rank has exited with code 0, and all that they sent has been read. Never called if the job fails. */
    default void finished() {}
}
