package io.tandem.transport.internal;

/** Memory of two ranks that each can copy to and from directly. */
public sealed interface PeerMemory {
    long NO_ADDRESS = -1;

    /** Returns the address by which the peer can reach this rank's {@code data}, or {@link #NO_ADDRESS}. */
    long addressOf(Payload data);

    /** On one host, where the caller's own thread copies. */
    non-sealed interface Near extends PeerMemory {
        /** Copies from the peer's memory. Returns false, and copies nothing, once the peer has withdrawn it. */
        boolean read(long address, Payload into, long offset, long length);

        /** Copies to the peer's memory. Returns false, and copies nothing, once the peer has withdrawn it. */
        boolean write(long address, Payload data, long offset, long length);
    }

    /** Across a fabric, where the card copies. All peers know a rank's memory by the same addresses. */
    non-sealed interface Far extends PeerMemory {
        /** Starts a copy of at least one byte to or from the peer's memory. A later poll tells of its end. */
        void copy(boolean writes, long address, Payload local, long offset, long length, Listener listener);
    }

    /** Hears that the card no longer refers to the memory of a copy. */
    interface Listener {
        /** A complete write has reached the peer's memory. A copy is incomplete only if the link has ended. */
        void copyEnded(boolean complete);
    }
}
