package io.tandem.internal.job;

import io.tandem.internal.codec.Packet;
import io.tandem.internal.job.coordinator.Registry;
import io.tandem.internal.job.environment.Processes;
import io.tandem.internal.job.environment.TaskZero;
import io.tandem.internal.job.environment.Variables;
import io.tandem.internal.job.link.JoinSettings;
import io.tandem.internal.job.proof.Dial;
import io.tandem.internal.job.proof.Handshake;
import io.tandem.internal.job.wire.Connection;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Kind;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Reaches the coordinator. A launcher's is known to be up; rank 0's, and even its host's name, may appear later. */
final class Dialler {
    private static final int FIRST_PAUSE_MS = 5;
    private static final int LONGEST_PAUSE_MS = 200;

    /** The wrong node may drop the call, or have a rank's port there that answers only once the job has formed. */
    private static final int GUESS_MS = 2000;

    /** A connection that the coordinator has welcomed, and the addresses of its two ends. */
    record Welcome(Connection connection, InetAddress own, InetAddress coordinator, boolean oneHost) {}

    private final JoinSettings settings;
    private final Selector selector;
    private final Deadline deadline;
    private final @Nullable TaskZero search;

    private Dialler(JoinSettings settings, Selector selector, Deadline deadline) {
        this.settings = settings;
        this.selector = selector;
        this.deadline = deadline;
        Variables step = settings.slurmStep();
        search = step == null
                ? null
                : new TaskZero(
                        step, settings.rank(), command -> Processes.outputOf(command, deadline.remainingMs() / 2));
    }

    static Welcome reach(JoinSettings settings, Selector selector, Deadline deadline) throws JoinException {
        return new Dialler(settings, selector, deadline).keepTrying();
    }

    private Welcome keepTrying() throws JoinException {
        String obstacle = null;
        for (long pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
            try {
                return attempt();
            } catch (ProtocolException | SSLException e) {
                obstacle = Sockets.reason(e);
                // On another node than rank 0's, the first port of a range is some other rank's.
                if (search == null || !search.isUnsure() || settings.ports().first() == 0) {
                    throw cannotJoin(obstacle);
                }
            } catch (IOException e) {
                // The last attempt has hardly any time, so its timeout says less than the one before.
                if (obstacle == null || !deadline.hasPassed()) {
                    obstacle = e instanceof UnknownHostException ? "unknown host" : Sockets.reason(e);
                }
                if (settings.launched() && (!Sockets.wasHungUp(e) || deadline.hasPassed())) {
                    throw cannotJoin(obstacle + "; if a firewall blocks the port, name open ones with --port-range,"
                            + " or another network with --interface");
                }
            }
            long restMs = search != null && search.hasUntried() ? FIRST_PAUSE_MS : pauseMs;
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(restMs, deadline.remainingMs())));
            if (deadline.hasPassed() || Thread.currentThread().isInterrupted()) {
                throw cannotJoin("rank 0 did not answer within " + settings.timeoutInWords() + " (" + obstacle
                        + "); start it, check TANDEM_COORDINATOR and the firewall, or raise TANDEM_JOIN_TIMEOUT");
            }
        }
    }

    private Welcome attempt() throws IOException, JoinException {
        Dial dial = new Dial(
                search == null
                        ? settings.coordinatorAddress()
                        : new InetSocketAddress(
                                search.next(), settings.coordinator().port()),
                selector,
                settings.security(),
                Handshake.COORDINATOR,
                new Identity(0, settings.rank()));
        try {
            Deadline connected = deadline.orSooner(Deadline.inMs(Sockets.CONNECT_SECONDS * 1000L));
            Deadline guessed = deadline.orSooner(Deadline.inMs(GUESS_MS));
            boolean unsure = search != null && search.isUnsure();
            SocketStream stream;
            while ((stream = dial.advance()) == null) {
                awaitNews(unsure ? guessed : dial.socket().isConnected() ? deadline : connected);
                unsure = unsure && !dial.key.isReadable();
            }
            Connection connection = new Connection(dial.key, stream);
            InetAddress own = dial.socket().socket().getLocalAddress();
            return new Welcome(connection, own, dial.address.getAddress(), greet(connection));
        } catch (IOException | JoinException e) {
            dial.close();
            selector.selectNow(); // Only now is the socket really closed.
            throw e;
        }
    }

    /** Returns whether the job is confined to one host. */
    private boolean greet(Connection connection) throws IOException, JoinException {
        connection.send(
                Packet.of(Kind.HELLO).put(Registry.VERSION).put(settings.size()).put(settings.host()));
        Packet reply;
        while ((reply = connection.receive()) == null) {
            awaitNews(deadline);
        }
        return switch ((Kind) reply.kind()) {
            case WELCOME -> reply.nextBoolean();
            case REFUSED -> throw new JoinException(reply.nextText());
            case FAILED -> throw new JoinException.JobHasFailed(reply.nextText());
            case REDIAL -> throw new IOException("it has not closed its previous session");
            default -> throw reply.unexpected();
        };
    }

    private void awaitNews(Deadline until) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        if (until.hasPassed()) {
            throw new SocketTimeoutException("no answer");
        }
        selector.select(until.remainingMs());
        selector.selectedKeys().clear();
    }

    private JoinException cannotJoin(String cause) {
        String place = search == null
                ? settings.coordinator().toString()
                : search.describe(settings.coordinator().port());
        return new JoinException(settings.who() + " cannot join the job at " + place + ": " + cause);
    }
}
