package io.tandem.internal.engine;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import org.jspecify.annotations.Nullable;

/** Stands in for a link that is not there yet, or any more. Frames to it wait in the outbox, and the lane gives way. */
record NoLink(int eagerBytes) implements Link {
    @Override
    public int fragmentBytes(Payload data) {
        return eagerBytes;
    }

    @Override
    public boolean gainsFromBatching() {
        return false;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        return false;
    }

    @Override
    public boolean flush() {
        return true;
    }

    @Override
    public Header peek(int looks) {
        return Header.OBSTACLE;
    }

    @Override
    public boolean take(Payload into, long offset) {
        throw new IllegalStateException("there is no link to take a frame from");
    }

    @Override
    public @Nullable PeerMemory peerMemory() {
        return null;
    }
}
