package io.tandem.transport.internal;

import org.jspecify.annotations.Nullable;

/** An ordered, reliable stream of frames to one rank, and a way to read its frames without a poll. One thread at a time may use it. */
public interface Link {
    int SMALLEST_EAGER_BYTES = 8 * 1024;

    /** Returns the size up to which sending data at once beats asking first. It is at least {@link #SMALLEST_EAGER_BYTES}. */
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

    /**
     * Returns the header of the next frame from the peer, and leaves that frame for {@link #take} or for a poll. Returns
     * null if there is none yet, and {@link Header#OBSTACLE} if only a poll can go on from here.
     *
     * @param looks how often it may look again
     */
    @Nullable
    Header peek(int looks);

    /**
     * Copies the payload of the frame just peeked at, which no receiver then hears of.
     *
     * @return false if the peer is still copying the rest of it into the link; call it again, and do not poll meanwhile
     */
    boolean take(Payload into, long offset);

    /** Returns whether all of the frame just peeked at is here, so that {@link #take} needs nothing more of the peer. */
    default boolean isWhole() {
        return true;
    }

    /** Returns access to the peer's registered memory, if the two ranks share a host or a fabric. */
    @Nullable
    PeerMemory peerMemory();

    /** Returns access to the peer's other off-heap memory, which takes a system call and an address on both sides. */
    default PeerMemory.@Nullable Near processMemory() {
        return null;
    }
}
