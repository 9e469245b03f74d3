package io.tandem.internal.job.link;

import io.tandem.internal.job.proof.Dial;
import io.tandem.internal.job.proof.Security;
import io.tandem.internal.job.wire.Card;
import io.tandem.internal.job.wire.Deadline;
import io.tandem.internal.job.wire.Identity;
import io.tandem.internal.job.wire.PacketReader;
import io.tandem.internal.job.wire.Sockets;
import io.tandem.transport.internal.stream.SocketStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A rank's attempts to link one peer. If that is on another host, a sentinel goes first, to all its addresses at once, and
 * the link then takes the address that answered.
 */
final class Call {
    private static final int MOST_ATTEMPTS = 16;
    private static final long FIRST_PAUSE_MS = 10;

    final int peer;

    private final Identity own;
    private final Identity callee;
    private final Selector selector;
    private final Security security;
    private final List<Dial> dials = new ArrayList<>();
    private List<InetSocketAddress> addresses;
    private boolean needsSentinel;
    private int attempts;
    private boolean wasTurnedAway;
    private Deadline due = Deadline.inMs(0);
    private IOException obstacle = new ConnectException("it has given no address");

    Call(int peer, Card own, Card callee, Selector selector, Security security) {
        this.peer = peer;
        this.own = own.identity();
        this.callee = callee.identity();
        this.selector = selector;
        this.security = security;
        needsSentinel = own.hostKey() != callee.hostKey();
        addresses = Card.toTry(callee.addresses(), !needsSentinel);
    }

    /** Returns the name under which a rank's listener proves itself. */
    static String acceptorName(Identity rank) {
        return Long.toHexString(rank.job()).concat(" ").concat(Integer.toString(rank.rank()));
    }

    /** Returns when {@link #timeIsUp} is due. A peer that has answered may take any time, since a pause is no failure. */
    Deadline due() {
        for (Dial dial : dials) {
            if (dial.socket().isConnected()) {
                return Deadline.never();
            }
        }
        return due;
    }

    /** Makes the next attempt, or throws if the last has had no answer. */
    void timeIsUp() throws IOException {
        if (!dials.isEmpty()) {
            throw new SocketTimeoutException("no answer within " + Sockets.CONNECT_SECONDS + " s");
        }
        wasTurnedAway = false;
        due = Deadline.inMs(Sockets.CONNECT_SECONDS * 1000L);
        Identity claim = needsSentinel ? new Identity(own.job(), ~own.rank()) : own;
        for (InetSocketAddress address : addresses) {
            try {
                dials.add(new Dial(address, selector, security, acceptorName(callee), claim));
                dials.getLast().key.attach(this);
            } catch (IOException e) {
                obstacle = e;
            }
        }
        if (dials.isEmpty()) {
            throw obstacle;
        }
    }

    /** Acts on a selected key. Returns the link once the peer has taken it, and throws once there is no hope. */
    @Nullable
    SocketStream advance(SelectionKey key) throws IOException {
        int index = 0;
        while (!dials.get(index).key.equals(key)) {
            index++;
        }
        Dial dial = dials.get(index);
        try {
            return needsSentinel ? advanceSentinel(dial) : advanceLink(dial);
        } catch (IOException e) {
            obstacle = e;
            wasTurnedAway |= Sockets.wasHungUp(e);
            dials.remove(index).close();
        }
        if (dials.isEmpty()) {
            if (!wasTurnedAway || ++attempts == MOST_ATTEMPTS) {
                throw obstacle;
            }
            due = Deadline.inMs(FIRST_PAUSE_MS << attempts >> 1);
        }
        return null;
    }

    void hangUp() {
        dials.forEach(Dial::close);
        dials.clear();
    }

    String describe(IOException cause) {
        return Sockets.reason(cause) + " at "
                + addresses.stream().map(Sockets::describe).collect(Collectors.joining(", "))
                + "; if a firewall blocks the port, name open ones with --port-range (TANDEM_PORT_RANGE), or"
                + " another network with --interface (TANDEM_INTERFACE)";
    }

    private @Nullable SocketStream advanceSentinel(Dial dial) throws IOException {
        boolean proven = dial.advance() != null;
        if (dial.socket().isConnected()) {
            Sockets.keepSentinelAlive(dial.socket());
        }
        if (proven) {
            dial.key.attach(new Sentinel(peer));
            dials.remove(dial);
            hangUp();
            needsSentinel = false;
            addresses = List.of(dial.address);
            due = Deadline.inMs(0);
        }
        return null;
    }

    /** The peer takes a link with one byte, and otherwise hangs up. */
    private static @Nullable SocketStream advanceLink(Dial dial) throws IOException {
        SocketStream stream = dial.advance();
        return stream != null && PacketReader.fill(ByteBuffer.allocate(1), stream) ? stream : null;
    }
}
