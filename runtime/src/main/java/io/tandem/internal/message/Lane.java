package io.tandem.internal.message;

import io.tandem.PointToPoint;
import io.tandem.Status;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The short way for an eager message, beneath the engine. A send goes out at once, and a receive spins on its source and
 * takes the frame straight from the link; neither needs an operation. The frames and the credit are those of {@link
 * EagerProtocol}, so each side may use the lane or not. Whatever would need more, the lane refuses before it has changed
 * anything, and the engine takes over. All of it is for the holder of the baton.
 */
public final class Lane {
    /** What has become of a message. */
    public enum Passage {
        /** It is on its way, and its buffer is free. */
        GONE,
        /** The link has taken it, but still needs the buffer. A {@link Send} must wait for that. */
        LEAVING,
        /** Nothing has happened. */
        REFUSED
    }

    /** A rank that always finds its messages in the lane must still read its other links. It looks at them this often. */
    private static final int WAITS_PER_ROUND = 1024;

    /** And this often while it waits: after some turns for each rank that shares its core, or else within 0.1 ms. */
    private static final int YIELDS_PER_ROUND = 64;

    /** Longer than a peer loses its core to the JIT. After that the engine takes over, which can sleep. */
    private static final long LONGEST_WAIT_NS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A receive from any source looks at each link in turn. With more than this many, the engine's poll is quicker. */
    private static final int MOST_SOURCES = 8;

    private static final int EAGER = Frame.EAGER.type();

    private final Engine engine;
    private final EagerProtocol eager;
    private final SpareArrivals spares;
    private int waits;

    /** Where a wildcard looks first: past the last source, so that a busy one starves no other. */
    private int firstSource;

    /** What {@link #find} has found: whose message it is, its envelope, and where it is stored if it came early. */
    private int member;

    private int tag;
    private long signature;
    private long bytes;
    private long credit;
    private @Nullable Arrival stored;
    private Status status = Status.EMPTY;

    Lane(Engine engine, EagerProtocol eager, SpareArrivals spares) {
        this.engine = engine;
        this.eager = eager;
        this.spares = spares;
    }

    public Passage send(Channel channel, int member, int tag, long signature, Payload data, long offset, long length) {
        Peer peer = channel.context().peer(member);
        boolean ordinary = member != channel.context().rank()
                && !peer.isClosed()
                && engine.recorder() == null
                && channel.mailbox().revocation == null;
        if (!ordinary || !eager.push(peer, channel.address(member, tag), signature, data, offset, length)) {
            return Passage.REFUSED;
        }
        return peer.outbox().isFlushed() ? Passage.GONE : Passage.LEAVING;
    }

    /** Returns whether receives may use the lane: no other is waiting, that could have a right to their messages. */
    public boolean isClear() {
        return engine.isQuiet() && !engine.hasParked();
    }

    /** Returns whether a message of this size would come by the lane. */
    public boolean carries(Channel channel, int member, long length) {
        return length <= channel.context().peer(member).link().eagerBytes();
    }

    /** Receives a step of a collective, unless it has not come or is not the one expected. */
    public boolean receive(
            Channel channel,
            int member,
            int tag,
            long signature,
            Payload into,
            long offset,
            long length,
            boolean waits) {
        return find(channel, member, tag, waits)
                && TypeBits.agree(this.signature, signature)
                && bytes == length
                && take(channel, into, offset);
    }

    /** Returns the signature of the message that was last received. */
    public long signature() {
        return signature;
    }

    /** Receives a user's message, unless it does not come soon or does not fit. */
    @Nullable
    Status receive(Channel channel, int source, int tag, long types, Payload into) {
        return find(channel, source, tag, true)
                        && bytes <= into.byteSize()
                        && TypeBits.fit(signature, types)
                        && take(channel, into, 0)
                ? status()
                : null;
    }

    /** Describes a user's message, unless it does not come soon. */
    @Nullable
    Status probe(Channel channel, int source, int tag) {
        return find(channel, source, tag, true) ? status() : null;
    }

    /** Returns whether the message that a receive would match is an eager one, and is stored or next on its link. */
    private boolean find(Channel channel, int source, int wanted, boolean patient) {
        stored = null;
        engine.beginCycle();
        if (!channel.mailbox().early.isEmpty() && findStored(channel, source, wanted)) {
            return stored != null;
        }
        if (channel.mailbox().revocation != null
                || (++waits % WAITS_PER_ROUND == 0 && (engine.survives() || othersHaveFrames(channel, source)))) {
            return false;
        }
        Header header = peek(channel, source, patient ? engine.driver().callerLooks() : 0);
        if (header == null && (!patient || (header = linger(channel, source)) == null)) {
            return false;
        }
        tag = Channel.tagOf(header.first);
        signature = header.second;
        credit = header.third;
        bytes = header.length;
        return header.type == EAGER
                && Channel.mailboxIdOf(header.first) == channel.ownId()
                && (tag == wanted || wanted == PointToPoint.ANY_TAG)
                // The lane would wait for ever for the rest of a dead rank's frame.
                && (!engine.survives() || channel.context().peer(member).link().isWhole());
    }

    /** Yields between looks, until a frame comes or the engine is needed. */
    private @Nullable Header linger(Channel channel, int source) {
        long startNs = 0;
        for (int yields = 1; engine.driver().linger(); yields++) {
            Header header = peek(channel, source, 0);
            if (header != null) {
                return header;
            }
            if (yields % YIELDS_PER_ROUND == 0) {
                startNs = yields == YIELDS_PER_ROUND ? System.nanoTime() : startNs;
                if (System.nanoTime() - startNs > LONGEST_WAIT_NS || othersHaveFrames(channel, source)) {
                    break;
                }
            }
        }
        return null;
    }

    /** Returns whether a matching message came early. An offer is not for the lane, and is not noted. */
    private boolean findStored(Channel channel, int source, int wanted) {
        Context context = channel.context();
        Arrival arrival = channel.mailbox()
                .early
                .find(
                        source == PointToPoint.ANY_SOURCE
                                ? source
                                : context.peer(source).rank(),
                        wanted);
        if (arrival != null && arrival.offerId == Arrival.NO_OFFER) {
            stored = arrival;
            member = source == PointToPoint.ANY_SOURCE ? context.group().rankOf(arrival.source) : source;
            tag = arrival.tag;
            signature = arrival.signature;
            bytes = arrival.bytes;
        }
        return arrival != null;
    }

    private @Nullable Header peek(Channel channel, int source, int looks) {
        if (source == PointToPoint.ANY_SOURCE) {
            return peekAtAny(channel.context(), looks);
        }
        member = source;
        return channel.context().peer(source).link().peek(looks);
    }

    private @Nullable Header peekAtAny(Context context, int looks) {
        int size = context.size();
        if (size > MOST_SOURCES) {
            return Header.OBSTACLE;
        }
        member = firstSource - 1;
        for (int look = 0; look < size + looks; look++) {
            member = member + 1 < size ? member + 1 : 0;
            Header header = context.peer(member).link().peek(0);
            if (header != null) {
                return header;
            }
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality") // Peers have no other equality.
    private boolean othersHaveFrames(Channel channel, int source) {
        Context context = channel.context();
        List<Peer> peers = engine.peers().active();
        for (int i = 0; i < peers.size(); i++) {
            Peer peer = peers.get(i);
            boolean watched = source == PointToPoint.ANY_SOURCE
                    ? context.group().rankOf(peer.rank()) >= 0
                    : peer == context.peer(source);
            if (!watched && peer.hasLink() && peer.link().peek(0) != null) {
                return true;
            }
        }
        return false;
    }

    /** Copies the message that was found. Returns false only if the job fails meanwhile. */
    @SuppressWarnings("ThreadPriorityCheck") // The writer may need this core to finish its frame.
    private boolean take(Channel channel, Payload into, long offset) {
        Peer peer = channel.context().peer(member);
        firstSource = member + 1;
        if (stored != null) {
            takeStored(channel, peer, stored, into, offset);
            return true;
        }
        for (int looks = engine.driver().callerLooks(); !peer.link().take(into, offset); looks--) {
            if (engine.hasFailed()) {
                return false;
            }
            if (looks > 0) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
        engine.traffic().add(0, Header.BYTES + bytes);
        eager.taken(peer, credit, bytes);
        return true;
    }

    private void takeStored(Channel channel, Peer peer, Arrival arrival, Payload into, long offset) {
        channel.mailbox().early.remove(arrival.place);
        into.unpack(offset, arrival.storage.contiguous(), 0, bytes);
        eager.taken(peer, 0, bytes);
        spares.giveBack(arrival);
    }

    /** The last one serves again if it says the same, so that a steady caller makes no garbage. */
    private Status status() {
        if (status.source() != member || status.tag() != tag || status.bytes() != bytes) {
            status = new Status(member, tag, bytes, false);
        }
        return status;
    }
}
