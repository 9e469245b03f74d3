package io.tandem.internal.engine;

/** Watches operations, for a profile or a trace. A session usually has none, which costs each hook one branch. */
public interface Recorder {
    /** An operation of this kind is about to start. */
    Recording begin(String kind);

    /** Hears what happens to one operation, from any thread. */
    interface Recording {
        /** The present thread enters a call that starts or tests the operation, or one that waits for it. */
        long enter();

        /** That call returns. It passes what {@link #enter} gave. */
        void leave(long entry, boolean waited);

        /** Some of its data begins to move: the other side is there. Several pieces may move at once. */
        void moveBegins();

        void moveEnds(long bytes);

        /** It has put a message's envelope on a link. Messages to one address keep their order. */
        void sent(int worldRank, long address, long bytes);

        /** It has matched a message. */
        void matched(int worldRank, long address, long bytes);

        void finished();
    }
}
