package io.tandem.internal.job.link;

import io.tandem.internal.job.proof.Dial;
import io.tandem.internal.job.proof.Handshake.WrongSecretException;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.PacketReader;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reaches an {@link OpenPort} by whichever of its addresses works, and waits for its turn there. */
final class PortDialler {
    private final PortName port;
    private final Security security;
    private final Selector selector;
    private final List<Dial> dials = new ArrayList<>();
    private String obstacle = "";

    private PortDialler(PortName port, Security security, Selector selector) {
        this.port = port;
        this.security = security;
        this.selector = selector;
    }

    static Line reach(PortName port, JoinSettings settings, long hostKey, Runnable meanwhile) throws IOException {
        SocketStream stream;
        try (Selector selector = Selector.open()) {
            PortDialler dialler = new PortDialler(port, settings.security(), selector);
            try {
                Card.toTry(port.addresses(), port.hostKey() == hostKey).forEach(dialler::dial);
                stream = dialler.awaitTurn(settings, meanwhile);
            } finally {
                dialler.dials.forEach(Dial::close);
            }
        }
        Line line = new Line(stream, meanwhile);
        try {
            line.swap(new byte[0]);
            return line;
        } catch (IOException | RuntimeException e) {
            line.close();
            throw e;
        }
    }

    private SocketStream awaitTurn(JoinSettings settings, Runnable meanwhile) throws IOException {
        Deadline deadline = Deadline.inMs(settings.timeoutMs());
        while (!dials.isEmpty()) {
            if (deadline.hasPassed()) {
                throw new IOException("nobody accepted at " + port + " within " + settings.timeoutInWords()
                        + "; TANDEM_JOIN_TIMEOUT sets that time");
            }
            Line.nap(selector, meanwhile);
            for (SelectionKey key : selector.selectedKeys()) {
                SocketStream stream = advance((Dial) key.attachment());
                if (stream != null) {
                    return stream;
                }
            }
            selector.selectedKeys().clear();
        }
        throw new IOException("the port " + port + " cannot be reached: " + obstacle);
    }

    private @Nullable SocketStream advance(Dial dial) throws WrongSecretException {
        try {
            SocketStream stream = dial.advance();
            if (stream == null || !PacketReader.fill(ByteBuffer.allocate(1), stream)) {
                return null;
            }
            dials.remove(dial);
            return stream;
        } catch (WrongSecretException e) {
            throw new WrongSecretException("wrong secret: both jobs need the same TANDEM_SECRET or TANDEM_SECRET_FILE");
        } catch (IOException e) {
            obstacle = Sockets.reason(e);
            dials.remove(dial);
            dial.close();
            // A port drops a caller whose proof spans two accepts.
            if (Sockets.wasHungUp(e)) {
                dial(dial.address);
            }
            return null;
        }
    }

    private void dial(InetSocketAddress address) {
        try {
            dials.add(new Dial(address, selector, security, port.acceptorName(), new Identity(0, 0)));
        } catch (IOException e) {
            obstacle = Sockets.reason(e);
        }
    }
}
