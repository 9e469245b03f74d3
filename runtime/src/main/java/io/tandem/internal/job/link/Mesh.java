package io.tandem.internal.job.link;

import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The links that a rank has when its session opens. It calls the ranks below it, and is called by those above. In a large
 * job those are only the ranks of its host, and those a power of two away, which are the partners in most collectives.
 */
public final class Mesh {
    private static final long MIN_TIMEOUT_MS = (Sockets.CONNECT_SECONDS + 5) * 1000L;
    private static final long LAST_CHANCE_MS = 1000;

    private Mesh() {}

    /** A peer did not take this rank's call. */
    public static final class UnreachableException extends IOException {
        private static final long serialVersionUID = 1;

        public final int peer;

        UnreachableException(int peer, String message) {
            super(message);
            this.peer = peer;
        }
    }

    /** Returns the sockets by their peers, or null if the job failed meanwhile. */
    public static @Nullable SortedMap<Integer, SocketStream> connect(
            JoinSettings settings, Directory directory, Links links, BooleanSupplier failed) throws IOException {
        SortedSet<Integer> awaited = peersOf(settings, directory);
        for (int peer : awaited.headSet(settings.rank())) {
            links.call(peer);
        }
        SortedMap<Integer, SocketStream> sockets = new TreeMap<>();
        Deadline due = Deadline.inMs(Math.max(settings.timeoutMs(), MIN_TIMEOUT_MS));
        try {
            while (!awaited.isEmpty()) {
                // Only a wait that begins after the deadline proves silence; this JVM may have been paused.
                boolean lastChance = due.hasPassed();
                LinkNews news = links.takeNewsOf(awaited, failed, lastChance ? Deadline.inMs(LAST_CHANCE_MS) : due);
                if (news != null && news.socket() != null) {
                    sockets.put(news.peer(), news.socket());
                    awaited.remove(news.peer());
                } else if (news != null) {
                    throw new UnreachableException(news.peer(), news.cause());
                } else if (failed.getAsBoolean()) {
                    return null;
                } else if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("it was interrupted");
                } else if (lastChance) {
                    throw new UnreachableException(
                            awaited.first(), "it joined the job, but did not complete its connection to this rank");
                }
            }
            return sockets;
        } finally {
            if (!awaited.isEmpty()) {
                sockets.values().forEach(Sockets::close);
            }
        }
    }

    private static SortedSet<Integer> peersOf(JoinSettings settings, Directory directory) {
        SortedSet<Integer> peers = new TreeSet<>();
        for (int peer = 0; peer < settings.size(); peer++) {
            int distance = Math.abs(peer - settings.rank());
            if (distance > 0
                    && (settings.linksAllOf(settings.size())
                            || Integer.bitCount(distance) == 1
                            || Integer.bitCount(settings.size() - distance) == 1
                            || (!settings.onlyTcp()
                                    && directory.hostNumber(peer) == directory.hostNumber(settings.rank())))) {
                peers.add(peer);
            }
        }
        return peers;
    }
}
