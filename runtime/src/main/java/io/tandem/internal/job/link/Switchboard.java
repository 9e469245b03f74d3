package io.tandem.internal.job.link;

import io.tandem.internal.job.environment.Threads;
import io.tandem.internal.job.proof.Doorway;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The thread that makes a rank's links, by its own {@link Call}s and those of its peers, and watches their {@link
 * Sentinel}s. A peer is linked once and never again. If two ranks call each other at once, the higher one's call stands.
 */
final class Switchboard extends Thread {
    private final Links links;
    private final Directory directory;
    private final Card own;
    private final Security security;
    private final Selector selector = Selector.open();
    private final Queue<Runnable> commands = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final List<Doorway> doorways = new ArrayList<>();
    private final Map<Integer, Call> calls = new HashMap<>();
    private final BitSet linked = new BitSet();

    /** The links whose keys are cancelled, and which are free of the selector once it has selected again. */
    private final Map<Integer, SocketStream> leaving = new LinkedHashMap<>();

    private volatile boolean closed;

    Switchboard(Links links, Directory directory, int rank, Security security) throws IOException {
        super("tandem-links");
        setDaemon(true);
        this.links = links;
        this.directory = directory;
        this.own = directory.cardOf(rank);
        this.security = security;
        linked.set(rank);
    }

    /** Takes over a listener. Safe from any thread, as are the next three. */
    void answerOn(ServerSocketChannel listener, int expectedCalls) throws IOException {
        Doorway doorway = new Doorway(listener, selector, security, Call.acceptorName(own.identity()), expectedCalls);
        submit(() -> doorways.add(doorway));
    }

    void call(int peer) {
        submit(() -> {
            if (!linked.get(peer) && !calls.containsKey(peer)) {
                calls.put(peer, new Call(peer, own, directory.cardOf(peer), selector, security));
            }
        });
    }

    /** Returns once the ports are free, and no call is under way. */
    void hangUp() {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        submit(() -> {
            doorways.forEach(Doorway::close);
            doorways.clear();
            calls.values().forEach(Call::hangUp);
            calls.clear();
            try {
                selector.selectNow();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            done.complete(true);
        });
        CompletableFuture.anyOf(done, ended).join();
    }

    void close() {
        closed = true;
        selector.wakeup();
        Threads.awaitEnd(this);
    }

    @Override
    public void run() {
        try {
            while (!closed) {
                turn();
            }
        } catch (IOException | RuntimeException | Error e) {
            links.broke(e);
        } finally {
            List.copyOf(selector.keys()).forEach(key -> Sockets.close(key.channel()));
            Sockets.close(selector);
            ended.complete(true);
        }
    }

    private void submit(Runnable command) {
        commands.add(command);
        selector.wakeup();
    }

    private void turn() throws IOException {
        for (Runnable command = commands.poll(); command != null; command = commands.poll()) {
            command.run();
        }
        Deadline next = Deadline.never();
        for (Doorway doorway : doorways) {
            next = next.orSooner(doorway.dropOverdue());
        }
        // Only a select that begins after a deadline proves silence; this JVM may have been paused.
        List<Call> overdue = new ArrayList<>();
        for (Call call : calls.values()) {
            next = next.orSooner(call.due());
            if (call.due().hasPassed()) {
                overdue.add(call);
            }
        }
        interrupted(); // A program that interrupts all its threads must not make this one spin.
        if (closed || !overdue.isEmpty()) {
            selector.selectNow();
        } else {
            selector.select(next.remainingMs());
        }
        for (SelectionKey key : selector.selectedKeys()) {
            if (key.isValid()) {
                handle(key);
            }
        }
        selector.selectedKeys().clear();
        for (Call call : overdue) {
            if (calls.containsKey(call.peer) && call.due().hasPassed()) {
                advance(call, null);
            }
        }
        handOver();
    }

    private void handle(SelectionKey key) throws IOException {
        if (key.attachment() instanceof Call call) {
            advance(call, key);
        } else if (key.attachment() instanceof Sentinel sentinel) {
            String silence = Sentinel.hear(key);
            if (silence != null) {
                links.fellSilent(sentinel.peer(), silence);
            }
        } else if (key.attachment() instanceof Doorway doorway) {
            Doorway.Proven visitor = doorway.advance(key);
            if (visitor != null && !admit(visitor)) {
                Sockets.close(visitor.stream());
            }
        }
    }

    /** Without a key, the call's time is up. */
    private void advance(Call call, @Nullable SelectionKey key) {
        try {
            SocketStream stream = key == null ? null : call.advance(key);
            if (key == null) {
                call.timeIsUp();
            } else if (stream != null) {
                calls.remove(call.peer);
                keep(call.peer, key, stream);
            }
        } catch (IOException e) {
            calls.remove(call.peer);
            call.hangUp();
            LinkNews.Kind kind = e instanceof ConnectException ? LinkNews.Kind.REFUSED : LinkNews.Kind.LOST;
            links.tell(new LinkNews(kind, call.peer, null, call.describe(e)));
        }
    }

    private boolean admit(Doorway.Proven visitor) {
        Identity claim = visitor.identity();
        Identity caller = claim.rank() < 0 ? new Identity(claim.job(), ~claim.rank()) : claim;
        int peer = directory.numberOf(caller);
        try {
            if (peer >= 0 && claim.rank() < 0) {
                Sockets.keepSentinelAlive(visitor.stream().socket());
                visitor.key().attach(new Sentinel(peer));
                return true;
            }
            boolean wanted = peer >= 0
                    && !linked.get(peer)
                    && (!calls.containsKey(peer) || caller.compareTo(own.identity()) > 0);
            if (!wanted || !visitor.stream().write(ByteBuffer.allocate(1))) {
                return false;
            }
        } catch (IOException alreadyGone) {
            return false;
        }
        Call ownCall = calls.remove(peer);
        if (ownCall != null) {
            ownCall.hangUp();
        }
        keep(peer, visitor.key(), visitor.stream());
        return true;
    }

    private void keep(int peer, SelectionKey key, SocketStream stream) {
        key.cancel();
        linked.set(peer);
        leaving.put(peer, stream);
    }

    private void handOver() throws IOException {
        if (leaving.isEmpty()) {
            return;
        }
        selector.selectNow();
        for (Map.Entry<Integer, SocketStream> link : leaving.entrySet()) {
            link.getValue().socket().configureBlocking(true);
            links.tell(new LinkNews(LinkNews.Kind.LINKED, link.getKey(), link.getValue(), ""));
        }
        leaving.clear();
    }
}
