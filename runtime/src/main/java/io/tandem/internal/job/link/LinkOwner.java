package io.tandem.internal.job.link;

/** The rank that some {@link Links} belong to, and its job. Safe from any thread; nothing here blocks. */
public interface LinkOwner {
    int rank();

    Directory directory();

    /** Returns whether the job goes on when a rank dies. */
    boolean survives();

    /** Tells the job that this rank has lost its link to {@code peer}. */
    void reportLost(int peer, String cause);

    /** Tells a job that survives that this rank has declared a peer dead. */
    default void reportDead(int peer, String cause) {}

    /** Tells the job that this rank cannot go on. */
    void reportFailure(String cause);
}
