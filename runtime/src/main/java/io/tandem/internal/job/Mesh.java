package io.tandem.internal.job;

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
import java.util.BitSet;
import java.util.List;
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

    private record Call(int peer, int attempt, Handshake handshake) {}

    private final JoinSettings settings;
    private final Roster roster;
    private final InetAddress coordinator;
    private final Selector selector = Selector.open();
    private final SortedMap<Integer, SocketChannel> proven = new TreeMap<>();
    private final BitSet unanswered = new BitSet();
    private volatile boolean cancelled;

    Mesh(JoinSettings settings, Roster roster, InetAddress coordinator) throws IOException {
        this.settings = settings;
        this.roster = roster;
        this.coordinator = coordinator;
    }

    /** Returns blocking sockets to the other ranks in order, or none if the job failed meanwhile. */
    List<SocketChannel> connect(@Nullable ServerSocketChannel listener) throws IOException {
        Doorway doorway = listener == null
                ? null
                : new Doorway(listener, selector, settings.secret(), nameOf(settings.rank()), settings.size());
        for (int peer = 0; peer < settings.rank(); peer++) {
            dial(peer, 1);
        }
        Deadline answersDue = Deadline.inMs(Sockets.CONNECT_SECONDS * 1000L);
        Deadline allDue = Deadline.inMs(Math.max(settings.timeoutMs(), MIN_TIMEOUT_MS));
        while (proven.size() < settings.size() - 1) {
            if (cancelled) {
                return List.of();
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

    private void dial(int peer, int attempt) throws UnreachableException {
        try {
            SelectionKey key = Sockets.dial(addressOf(peer), selector);
            SocketChannel channel = (SocketChannel) key.channel();
            key.attach(
                    new Call(peer, attempt, Handshake.dial(channel, settings.secret(), nameOf(peer), settings.rank())));
            unanswered.set(peer, attempt == 1 && !channel.isConnected());
        } catch (IOException e) {
            throw unreachable(peer, Sockets.reason(e));
        }
    }

    private void advance(SelectionKey key, Call call) throws UnreachableException {
        try {
            if (Sockets.finishDialling(key)) {
                unanswered.clear(call.peer());
                if (call.handshake().advance()) {
                    keep(call.peer(), key);
                }
            }
        } catch (IOException e) {
            Sockets.close(key.channel());
            if (!Sockets.wasHungUp(e) || call.attempt() == MAX_DIALS) {
                throw unreachable(call.peer(), Sockets.reason(e));
            }
            dial(call.peer(), call.attempt() + 1);
        }
    }

    private boolean admit(Doorway.@Nullable Proven visitor) {
        if (visitor == null) {
            return false;
        }
        int peer = visitor.rank();
        boolean expected = peer > settings.rank() && peer < settings.size() && !proven.containsKey(peer);
        if (expected) {
            keep(peer, visitor.key());
        } else {
            Sockets.close(visitor.key().channel());
        }
        return expected;
    }

    /** What the peer sends from now on is for the transport. */
    private void keep(int peer, SelectionKey key) {
        key.interestOps(0).attach(null);
        proven.put(peer, (SocketChannel) key.channel());
    }

    private List<SocketChannel> handOver() throws IOException {
        for (SelectionKey key : List.copyOf(selector.keys())) {
            if (key.attachment() != null) {
                Sockets.close(key.channel());
            }
        }
        selector.close();
        List<SocketChannel> sockets = new ArrayList<>(proven.values());
        for (SocketChannel socket : sockets) {
            socket.configureBlocking(true);
        }
        return sockets;
    }

    private UnreachableException overdue() {
        if (!unanswered.isEmpty()) {
            return unreachable(unanswered.nextSetBit(0), "no answer within " + Sockets.CONNECT_SECONDS + " s");
        }
        int peer = 0;
        while (peer == settings.rank() || proven.containsKey(peer)) {
            peer++;
        }
        return new UnreachableException(peer, "it joined the job, but did not complete its connection to this rank");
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
}
