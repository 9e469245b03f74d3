package io.tandem.internal.job.link;

/** Makes the links that were not there when a session opened. */
public interface Linker {
    /** For ranks that have all the links that they ever will. */
    Linker NONE = peer -> {
        throw new IllegalStateException("there is no way to make a link to rank " + peer);
    };

    /** Starts to link a peer. Does not block. */
    void call(int peer);

    /** Takes no more calls from peers, and drops those under way. All news of a link has been given when this returns. */
    default void stop() {}
}
