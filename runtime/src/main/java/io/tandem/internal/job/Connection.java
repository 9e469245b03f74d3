package io.tandem.internal.job;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A proven connection between a rank and the coordinator. Any thread may send; the selector's thread receives. */
final class Connection implements Consumer<Frame> {
    private final SelectionKey key;
    private final SocketChannel channel;
    private final FrameReader reader = new FrameReader();
    private final Queue<ByteBuffer> unsent = new ArrayDeque<>();

    Connection(SelectionKey key) throws IOException {
        this.key = key;
        channel = (SocketChannel) key.channel();
        Sockets.keepAlive(channel);
        key.interestOps(SelectionKey.OP_READ);
    }

    /** Never blocks or fails: a broken connection shows in {@link #receive}, after what had already arrived. */
    synchronized void send(Frame frame) {
        if (key.isValid()) {
            unsent.add(frame.encode());
            write();
            if (!unsent.isEmpty()) {
                key.selector().wakeup();
            }
        }
    }

    @Override
    public void accept(Frame frame) {
        send(frame);
    }

    /** Waits until the kernel has all that was sent, or the connection has ended. */
    synchronized void flush(Deadline deadline) {
        while (!unsent.isEmpty() && deadline.waitOn(this)) {}
    }

    /** Sends what is queued, and returns the next frame if one has arrived. */
    @Nullable
    Frame receive() throws IOException {
        write();
        return reader.read(channel);
    }

    synchronized void close() {
        Sockets.close(channel);
        unsent.clear();
        notifyAll();
    }

    private synchronized void write() {
        if (unsent.isEmpty()) {
            return;
        }
        try {
            for (ByteBuffer next = unsent.peek(); next != null; next = unsent.peek()) {
                channel.write(next);
                if (next.hasRemaining()) {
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
