package io.tandem.internal.job;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Map;

/**
 * Notices a cut between hosts. The kernel probes only a connection that has nothing to send, and retries a busy one for a
 * quarter of an hour. So beside each link between hosts lies a connection that never carries anything. A heartbeat would
 * not do: the kernel answers for a JVM that is paused, and a pause is no failure.
 */
final class Sentinels extends Thread {
    private final Membership member;
    private final Map<Integer, SocketChannel> sockets;
    private final Selector selector = Selector.open();

    /** Takes over the sockets, which are given by their peers. */
    Sentinels(Membership member, Map<Integer, SocketChannel> sockets) throws IOException {
        super("tandem-sentinels");
        setDaemon(true);
        this.member = member;
        this.sockets = sockets;
        for (Map.Entry<Integer, SocketChannel> entry : sockets.entrySet()) {
            Sockets.keepSentinelAlive(entry.getValue());
            entry.getValue().register(selector, SelectionKey.OP_READ, entry.getKey());
        }
    }

    @Override
    public void run() {
        try {
            while (true) {
                interrupted(); // A program that interrupts all its threads must not make this one spin.
                selector.select(this::hear);
            }
        } catch (ClosedSelectorException _) {
            // The rank has left.
        } catch (IOException e) {
            member.reportFailure("it cannot watch its links: " + Sockets.reason(e));
        }
    }

    void close() {
        Sockets.close(selector);
        Threads.awaitEnd(this);
        sockets.values().forEach(Sockets::close);
    }

    /** If the peer has hung up, its link and its lifeline say why. */
    private void hear(SelectionKey key) {
        key.cancel();
        try {
            ((SocketChannel) key.channel()).read(ByteBuffer.allocate(1));
        } catch (IOException e) {
            if (!Sockets.wasHungUp(e)) {
                member.reportLost((Integer) key.attachment(), Sockets.reason(e));
            }
        }
    }
}
