package io.tandem.internal.job.link;

import io.tandem.Port;
import io.tandem.internal.job.proof.Doorway;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A listener for another job's leader. Callers prove the secret, and then wait for a byte that says it is their turn. */
public final class OpenPort implements Port {
    private final Selector selector = Selector.open();
    private final Doorway doorway;
    private final PortName name;
    private final Queue<SocketStream> callers = new ArrayDeque<>();
    private volatile boolean closed;

    OpenPort(ServerSocketChannel listener, Security security, long hostKey) throws IOException {
        name = new PortName(HexFormat.of().formatHex(Security.randomBytes(8)), hostKey, Card.addressesOf(listener));
        doorway = new Doorway(listener, selector, security, name.acceptorName(), 0);
    }

    @Override
    public String name() {
        return name.toString();
    }

    /**
     * Waits for a caller.
     *
     * @param meanwhile runs every few milliseconds, here and on the line, and ends a wait by throwing
     */
    public synchronized Line accept(Runnable meanwhile) throws IOException {
        while (!closed) {
            Line line = callers.isEmpty() ? null : invite(callers.remove(), meanwhile);
            if (line != null) {
                return line;
            }
            doorway.dropOverdue();
            Line.nap(selector, meanwhile);
            for (SelectionKey key : selector.selectedKeys()) {
                Doorway.Proven caller = key.isValid() ? doorway.advance(key) : null;
                if (caller != null) {
                    key.cancel();
                    callers.add(caller.stream());
                }
            }
            selector.selectedKeys().clear();
        }
        throw new IOException("the port is closed");
    }

    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            doorway.close();
            callers.forEach(Sockets::close);
            Sockets.close(selector);
        }
    }

    public boolean isClosed() {
        return closed;
    }

    @Override
    public String toString() {
        return name();
    }

    /** Returns null if the caller has given up, or has got through by another address. */
    private static @Nullable Line invite(SocketStream caller, Runnable meanwhile) throws IOException {
        Line line = new Line(caller, meanwhile);
        try {
            caller.write(ByteBuffer.allocate(1));
            line.swap(new byte[0]);
            return line;
        } catch (IOException gone) {
            line.close();
            return null;
        } catch (RuntimeException e) {
            line.close();
            throw e;
        }
    }
}
