package io.tandem.transport.internal;

/** Takes the frames of one link, in order. It may offer frames from these calls, but must not poll. */
public interface Receiver {
    /** A frame begins. Returns where its payload goes. The header is valid until {@link #endFrame} returns. */
    Sink beginFrame(Header header, int payloadBytes);

    /** The frame's whole payload has gone to the sink. */
    void endFrame(Header header, int payloadBytes);

    /** No more frames will come or go, and the link refers to no payload any longer. Called at most once. */
    void linkEnded(String cause);

    /** Returns whether it takes the frames whose type is {@link Header#OF_FABRIC}. */
    default boolean isFabric() {
        return false;
    }
}
