package io.tandem.internal.job;

import io.tandem.transport.internal.stream.SocketStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Connects a rank to all others at once, on the calling thread: it dials the ranks below it and accepts those above. */
final class Mesh implements Closeable {
    private static final int MAX_DIALS = 16;
    private static final long MIN_TIMEOUT_MS = (Sockets.CONNECT_SECONDS + 5) * 1000L;

    /** A peer did not take this rank's call. */
    static final class UnreachableException extends IOException {
        private static final long serialVersionUID = 1;

        final int peer;

        UnreachableException(int peer, String message) {
            super(message);
            this.peer = peer;
        }
    }

    /** This rank's connections: a link to each other rank, in order, and the {@link Sentinels} by their peers. */
    record Links(List<SocketStream> streams, Map<Integer, SocketChannel> sentinels) {}

    /** A connection's name is the rank at its other end, or that rank's complement if it is a sentinel. */
    private static final class Call {
        final int name;
        final int attempt;

        @Nullable
        Handshake handshake;

        Call(int name, int attempt) {
            this.name = name;
            this.attempt = attempt;
        }
    }

    private final JoinSettings settings;
    private final Roster roster;
    private final InetAddress coordinator;
    private final Selector selector = Selector.open();
    private final SortedMap<Integer, SocketStream> proven = new TreeMap<>();
    private final SequencedSet<Integer> awaited = new LinkedHashSet<>();
    private final SequencedSet<Integer> unanswered = new LinkedHashSet<>();
    private volatile boolean cancelled;

    Mesh(JoinSettings settings, Roster roster, InetAddress coordinator) throws IOException {
        this.settings = settings;
        this.roster = roster;
        this.coordinator = coordinator;
    }

    /** Returns null if the job failed meanwhile. */
    @Nullable
    Links connect(@Nullable ServerSocketChannel listener) throws IOException {
        Doorway doorway = listener == null
                ? null
                : new Doorway(listener, selector, settings.security(), nameOf(settings.rank()), 2 * settings.size());
        for (int peer = 0; peer < settings.size(); peer++) {
            if (peer != settings.rank()) {
                awaited.add(peer);
            }
            if (roster.entries().get(peer).hostNumber()
                    != roster.entries().get(settings.rank()).hostNumber()) {
                awaited.add(~peer);
            }
        }
        for (int name : awaited) {
            if (rankOf(name) < settings.rank()) {
                dial(name, 1);
            }
        }
        Deadline answersDue = Deadline.inMs(Sockets.CONNECT_SECONDS * 1000L);
        Deadline allDue = Deadline.inMs(Math.max(settings.timeoutMs(), MIN_TIMEOUT_MS));
        while (!awaited.isEmpty()) {
            if (cancelled) {
                return null;
            }
            Deadline due = unanswered.isEmpty() ? allDue : answersDue;
            // Only a select that began after the deadline proves silence; this JVM may have been paused.
            boolean lastChance = due.hasPassed();
            if (!handleNews(doorway == null ? due : due.orSooner(doorway.dropOverdue())) && lastChance) {
                throw overdue();
            }
        }
        return handOver();
    }

    /** Ends {@link #connect} from another thread. */
    void cancel() {
        cancelled = true;
        selector.wakeup();
    }

    /** Closes every socket that {@link #connect} has not returned. */
    @Override
    public void close() {
        if (selector.isOpen()) {
            for (SelectionKey key : List.copyOf(selector.keys())) {
                Sockets.close(key.channel());
            }
            Sockets.close(selector);
        }
    }

    /** Returns whether a peer has made progress. */
    private boolean handleNews(Deadline until) throws IOException {
        selector.select(until.remainingMs());
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("it was interrupted");
        }
        boolean progress = false;
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.isValid() && key.attachment() instanceof Call call) {
                advance(key, call);
                progress = true;
            } else if (key.isValid() && key.attachment() instanceof Doorway doorway) {
                progress |= admit(doorway.advance(key));
            }
        }
        selector.selectedKeys().clear();
        return progress;
    }

    private void dial(int name, int attempt) throws UnreachableException {
        try {
            SelectionKey key = Sockets.dial(addressOf(rankOf(name)), selector);
            key.attach(new Call(name, attempt));
            if (attempt == 1 && !((SocketChannel) key.channel()).isConnected()) {
                unanswered.add(name);
            }
        } catch (IOException e) {
            throw unreachable(rankOf(name), Sockets.reason(e));
        }
    }

    private void advance(SelectionKey key, Call call) throws UnreachableException {
        int peer = rankOf(call.name);
        try {
            if (!Sockets.finishDialling(key)) {
                return;
            }
            if (call.handshake == null) {
                unanswered.remove(call.name);
                SocketChannel socket = (SocketChannel) key.channel();
                Security security = settings.security();
                int claim = call.name < 0 ? ~settings.rank() : settings.rank();
                call.handshake =
                        Handshake.dial(socket, security, security.wantsEncryption(socket), nameOf(peer), claim);
            }
            if (call.handshake.advance()) {
                keep(call.name, key, call.handshake.stream());
            }
        } catch (IOException e) {
            Sockets.close(key.channel());
            if (!Sockets.wasHungUp(e) || call.attempt == MAX_DIALS) {
                throw unreachable(peer, Sockets.reason(e));
            }
            dial(call.name, call.attempt + 1);
        }
    }

    private boolean admit(Doorway.@Nullable Proven visitor) {
        if (visitor == null) {
            return false;
        }
        boolean expected = rankOf(visitor.rank()) > settings.rank() && awaited.contains(visitor.rank());
        if (expected) {
            keep(visitor.rank(), visitor.key(), visitor.stream());
        } else {
            Sockets.close(visitor.key().channel());
        }
        return expected;
    }

    /** What the peer sends from now on is for the transport. */
    private void keep(int name, SelectionKey key, SocketStream stream) {
        key.interestOps(0).attach(null);
        awaited.remove(name);
        proven.put(name, stream);
    }

    private Links handOver() throws IOException {
        for (SelectionKey key : List.copyOf(selector.keys())) {
            if (key.attachment() != null) {
                Sockets.close(key.channel());
            }
        }
        selector.close();
        Links links = new Links(new ArrayList<>(), new HashMap<>());
        for (Map.Entry<Integer, SocketStream> entry : proven.entrySet()) {
            SocketChannel socket = entry.getValue().socket();
            if (entry.getKey() < 0) {
                links.sentinels().put(~entry.getKey(), socket);
            } else {
                socket.configureBlocking(true);
                links.streams().add(entry.getValue());
            }
        }
        return links;
    }

    private UnreachableException overdue() {
        if (!unanswered.isEmpty()) {
            return unreachable(rankOf(unanswered.getFirst()), "no answer within " + Sockets.CONNECT_SECONDS + " s");
        }
        return new UnreachableException(
                rankOf(awaited.getFirst()), "it joined the job, but did not complete its connection to this rank");
    }

    private UnreachableException unreachable(int peer, String reason) {
        return new UnreachableException(
                peer,
                reason + " at " + Sockets.describe(addressOf(peer))
                        + "; if a firewall blocks the port, name open ones with --port-range (TANDEM_PORT_RANGE), or"
                        + " another network with --interface (TANDEM_INTERFACE)");
    }

    private InetSocketAddress addressOf(int peer) {
        return roster.entries().get(peer).contact().seenFrom(coordinator);
    }

    private String nameOf(int rank) {
        return roster.jobId().concat(" ").concat(Integer.toString(rank));
    }

    private static int rankOf(int name) {
        return name < 0 ? ~name : name;
    }
}
