package io.tandem.internal.job;

import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A proven connection between a rank and the coordinator. Any thread may send; the selector's thread receives. */
final class Connection implements Consumer<Frame> {
    private final SelectionKey key;
    private final SocketStream stream;
    private final FrameReader reader = new FrameReader();
    private final Queue<ByteBuffer> unsent = new ArrayDeque<>();

    Connection(SelectionKey key, SocketStream stream) throws IOException {
        this.key = key;
        this.stream = stream;
        Sockets.keepAlive(stream.socket());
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

    /** Sends what is queued, and returns whether the kernel has all of it. */
    synchronized boolean tryFlush() {
        write();
        return unsent.isEmpty();
    }

    /** Sends what is queued, and returns the next frame if one has arrived. */
    @Nullable
    Frame receive() throws IOException {
        write();
        return reader.read(stream);
    }

    boolean hasReadAhead() {
        return stream.hasReadAhead();
    }

    synchronized void close() {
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
