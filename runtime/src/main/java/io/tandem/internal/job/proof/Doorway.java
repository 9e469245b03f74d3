package io.tandem.internal.job.proof;

import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A listener and the connections that have yet to prove the secret. Strangers hold up nobody: each is dropped when it
 * errs, when its time is up, or to make room. A rank that is dropped for being slow dials again.
 */
public final class Doorway {
    private static final int PROOF_MS = 10_000;
    private static final int ROOM_FOR_STRANGERS = 256;

    public record Proven(SelectionKey key, SocketStream stream, Identity identity) {}

    private record Visitor(Handshake handshake, Deadline deadline) {}

    private final ServerSocketChannel listener;
    private final Selector selector;
    private final Security security;
    private final String name;
    private final int room;
    private final SequencedMap<SelectionKey, Visitor> visitors = new LinkedHashMap<>();
    private int wrongSecrets;

    /** Keys that belong to the doorway carry it as their attachment. */
    public Doorway(ServerSocketChannel listener, Selector selector, Security security, String name, int expectedCalls)
            throws IOException {
        this.listener = listener;
        this.selector = selector;
        this.security = security;
        this.name = name;
        room = expectedCalls + ROOM_FOR_STRANGERS;
        listener.register(selector, SelectionKey.OP_ACCEPT, this);
    }

    /** Acts on a selected key, and returns a connection if this has completed its proof. */
    @Nullable
    public Proven advance(SelectionKey key) throws IOException {
        Visitor visitor = visitors.get(key);
        if (visitor == null) {
            admit();
            return null;
        }
        try {
            if (visitor.handshake().advance()) {
                visitors.remove(key);
                return new Proven(
                        key, visitor.handshake().stream(), visitor.handshake().dialler());
            }
        } catch (IOException e) {
            wrongSecrets += e instanceof Handshake.WrongSecretException ? 1 : 0;
            drop(key);
        }
        return null;
    }

    /** Drops those whose time is up, and returns when the next one's is. */
    public Deadline dropOverdue() {
        while (!visitors.isEmpty()) {
            Deadline oldest = visitors.firstEntry().getValue().deadline();
            if (!oldest.hasPassed()) {
                return oldest;
            }
            dropOldest();
        }
        return Deadline.never();
    }

    public int wrongSecrets() {
        return wrongSecrets;
    }

    /** The port is free once the selector has next selected, or has closed. */
    public void close() {
        Sockets.close(listener);
        while (!visitors.isEmpty()) {
            dropOldest();
        }
    }

    private void admit() throws IOException {
        SocketChannel channel;
        try {
            channel = listener.accept();
        } catch (IOException outOfDescriptors) {
            if (visitors.isEmpty()) {
                throw outOfDescriptors;
            }
            dropOldest();
            return;
        }
        if (channel == null) {
            return;
        }
        if (visitors.size() == room) {
            dropOldest();
        }
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            Handshake handshake = Handshake.accept(channel, security, security.wantsEncryption(channel), name);
            Visitor visitor = new Visitor(handshake, Deadline.inMs(PROOF_MS));
            visitors.put(channel.register(selector, SelectionKey.OP_READ, this), visitor);
        } catch (IOException alreadyGone) {
            Sockets.close(channel);
        }
    }

    private void dropOldest() {
        drop(visitors.firstEntry().getKey());
    }

    private void drop(SelectionKey key) {
        visitors.remove(key);
        Sockets.close(key.channel());
    }
}
