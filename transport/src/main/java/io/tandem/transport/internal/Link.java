package io.tandem.transport.internal;

import org.jspecify.annotations.Nullable;

/** The sending end of an ordered, reliable stream of frames to one rank. One thread at a time may use it. */
public interface Link {
    /** Returns the size up to which sending data at once beats asking first. It is at least 8 KiB. */
    int eagerBytes();

    /** Returns the size of the frames in which {@code data} travels best, at least {@link #eagerBytes}. */
    int fragmentBytes(Payload data);

    /** Returns whether one flush after many frames is much cheaper than one after each. */
    boolean gainsFromBatching();

    /**
     * Queues a frame. The link may read the payload until {@link #flush} has returned true.
     *
     * @return false if there is no room now; offer it again after a flush or a poll
     */
    boolean offer(Header header, Payload data, long offset, int length);

    /** Pushes queued frames out. Returns whether all are on their way and need nothing more from this rank. */
    boolean flush();

    /** Returns access to the peer's registered memory, if the two ranks share a host. */
    @Nullable
    PeerMemory peerMemory();

    /** Returns access to the peer's other off-heap memory, which takes a system call and an address on both sides. */
    default @Nullable PeerMemory processMemory() {
        return null;
    }
}
