package io.tandem.internal.job.wire;

import io.tandem.internal.codec.Packet;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A proven connection between a rank and the coordinator. Any thread may send; the selector's thread receives. */
public final class Connection implements Consumer<Packet> {
    private final SelectionKey key;
    private final SocketStream stream;
    private final PacketReader reader = new PacketReader();
    private final Queue<ByteBuffer> unsent = new ArrayDeque<>();

    public Connection(SelectionKey key, SocketStream stream) throws IOException {
        this.key = key;
        this.stream = stream;
        Sockets.keepAlive(stream.socket());
        key.interestOps(SelectionKey.OP_READ);
    }

    /** Never blocks or fails: a broken connection shows in {@link #receive}, after what had already arrived. */
    public synchronized void send(Packet packet) {
        if (key.isValid()) {
            unsent.add(packet.encode());
            write();
            if (!unsent.isEmpty()) {
                key.selector().wakeup();
            }
        }
    }

    @Override
    public void accept(Packet packet) {
        send(packet);
    }

    /** Waits until the kernel has all that was sent, or the connection has ended. */
    public synchronized void flush(Deadline deadline) {
        while (!unsent.isEmpty() && deadline.waitOn(this)) {}
    }

    /** Sends what is queued, and returns whether the kernel has all of it. */
    public synchronized boolean tryFlush() {
        write();
        return unsent.isEmpty();
    }

    /** Sends what is queued, and returns the next packet if one has arrived. */
    @Nullable
    public Packet receive() throws IOException {
        write();
        return reader.read(stream);
    }

    public boolean hasReadAhead() {
        return stream.hasReadAhead();
    }

    public synchronized void close() {
        Sockets.close(stream);
        unsent.clear();
        notifyAll();
    }

    private synchronized void write() {
        if (unsent.isEmpty()) {
            return;
        }
        try {
            for (ByteBuffer next = unsent.peek(); next != null; next = unsent.peek()) {
                if (!stream.write(next)) {
                    key.interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE);
                    return;
                }
                unsent.remove();
            }
        } catch (IOException broken) {
            unsent.clear();
        }
        key.interestOps(SelectionKey.OP_READ);
        notifyAll();
    }
}
