package io.tandem.collectives.internal;

/**
 * What an algorithm tells its rank to do. Steps start in the order given. A copy or a reduction finishes before the next
 * step starts; a transfer, which is a send or a receive, goes on until it is awaited. A rank's n-th send to a peer meets
 * that peer's n-th receive from it. Memory is named by {@link Addresses}.
 */
public interface Steps {
    /** How many peers a rank has transfers with at once, so that a large job does not flood one of its ranks. */
    int WINDOW = 32;

    /** It may not finish until the peer has started the matching receive. */
    void send(int peer, long from, long length);

    /** Receives a message of exactly this length. */
    void receive(int peer, long into, long length);

    /**
     * Receives a message and reduces it with {@code operand} as it arrives. The result may be the operand.
     *
     * @param peerIsLeft whether the result is {@code message ∘ operand} and not {@code operand ∘ message}
     */
    void receiveReduce(int peer, long operand, long result, long length, boolean peerIsLeft);

    /** Computes {@code result = left ∘ right}. The result may be either operand. */
    void reduce(long left, long right, long result, long length);

    /** Copies between ranges that do not overlap. */
    void copy(long from, long into, long length);

    /** Holds back later steps until all transfers so far have finished, except perhaps the {@code latest} few. */
    void awaitAllBut(int latest);

    /** Holds back later steps until the last few steps, which must be transfers, have finished. Earlier ones may go on. */
    void awaitLatest(int count);

    /** Returns the start of a new block of {@link Addresses#SCRATCH}. The blocks of a call are numbered from zero. */
    long scratch(long length);

    default void await() {
        awaitAllBut(0);
    }

    /** Copies, unless the bytes are already there or there are none. */
    default void move(long source, long target, long length) {
        if (source != target && length > 0) {
            copy(source, target, length);
        }
    }
}
