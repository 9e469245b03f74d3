package io.tandem.collectives.internal;

/** One action of a schedule. A rank's n-th send to a peer meets that peer's n-th receive from it. */
sealed interface Step {
    /** Sends a region. It may not finish until the peer has started the matching receive. */
    record Send(int peer, Region from) implements Step {}

    /** Receives a message of exactly the region's length. */
    record Receive(int peer, Region into) implements Step {}

    /**
     * Receives a message and reduces it with {@code operand} as it arrives. The result may be the operand's region.
     *
     * @param peerIsLeft whether the result is {@code message ∘ operand} and not {@code operand ∘ message}
     */
    record ReceiveReduce(int peer, Region operand, Region result, boolean peerIsLeft) implements Step {}

    /** Copies between regions of one length that do not overlap. */
    record Copy(Region from, Region into) implements Step {}

    /** Computes {@code result = left ∘ right}. The result may be either operand's region. */
    record Reduce(Region left, Region right, Region result) implements Step {}
}
