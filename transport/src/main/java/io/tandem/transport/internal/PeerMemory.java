package io.tandem.transport.internal;

/** Memory of two ranks on one host that each can copy to and from directly. */
public interface PeerMemory {
    long NO_ADDRESS = -1;

    /** Returns the address by which the peer can reach this rank's {@code data}, or {@link #NO_ADDRESS}. */
    long addressOf(Payload data);

    /** Copies from the peer's memory. Returns false, and copies nothing, once the peer has withdrawn it. */
    boolean read(long address, Payload into, long offset, long length);

    /** Copies to the peer's memory. Returns false, and copies nothing, once the peer has withdrawn it. */
    boolean write(long address, Payload data, long offset, long length);
}
