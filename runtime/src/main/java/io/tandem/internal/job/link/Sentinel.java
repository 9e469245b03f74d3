package io.tandem.internal.job.link;

import io.tandem.internal.job.wire.Sockets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * Marks a connection that notices a cut between hosts. The kernel probes only a connection that has nothing to send, and
 * retries a busy one for a quarter of an hour. So beside each link between hosts lies one that never carries anything. A
 * heartbeat would not do: the kernel answers for a JVM that is paused, and a pause is no failure.
 */
record Sentinel(int peer) {
    /** Closes the connection, which has ended, and says why unless the peer has hung up. Its link then says more. */
    static @Nullable String hear(SelectionKey key) {
        try (SocketChannel socket = (SocketChannel) key.channel()) {
            socket.read(ByteBuffer.allocate(1));
            return null;
        } catch (IOException e) {
            return Sockets.wasHungUp(e) ? null : Sockets.reason(e);
        }
    }
}
