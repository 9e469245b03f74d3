package io.tandem.internal.engine;

import io.tandem.transport.internal.Header;
import org.jspecify.annotations.Nullable;

/** Serves some kinds of {@link Frame}. It runs inside the engine, and may send but never waits. */
public interface Protocol {
    /** A frame begins. Its payload is dropped unless this aims the peer's sink. */
    default void begin(Peer peer, Frame frame, Header header, int payloadBytes) {}

    /** The whole frame has arrived. */
    void end(Peer peer, Frame frame, Header header, int payloadBytes);

    /** The peer has begun to close, or has died. It starts nothing new, but may finish the transfers under way. */
    default void peerClosed(Peer peer) {}

    /** After {@link #peerClosed}: the link has ended too, perhaps in the middle of a frame. */
    default void peerGone(Peer peer) {}

    /** Called about twice a second while operations are pending and the engine is idle. */
    default void review() {}

    /** This rank is about to say goodbye. */
    default void closing() {}

    /** Once the engine has come to rest: returns a fault of the program's that no call has reported. */
    default @Nullable Failure lastFinding() {
        return null;
    }
}
