package io.tandem.internal.message;

import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.PerPeer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import org.jspecify.annotations.Nullable;

/**
 * A small message travels at once, and is stored if its receive is not there yet.
 *
 * <pre>
 * EAGER(address, signature, credit) + data  ──►
 *                                           ◄──  CREDIT(credit)
 * </pre>
 *
 * <p>To bound that store, a sender spends credit on each message and gets it back once the message has been received:
 * with a message going the other way, or else in a frame of its own. Without credit it can only make offers.
 */
final class EagerProtocol implements Protocol {
    /** About what a stored message takes besides its data. */
    static final int ENVELOPE_COST = 256;

    private static final long BUDGET_FOR_ALL_PEERS = 32 * 1024 * 1024;
    private static final long SMALLEST_BUDGET = 512 * 1024;
    private static final long LARGEST_BUDGET = 4 * 1024 * 1024;

    /** Above this, the one copy that a pool buffer allows within a host is worth a rendezvous. */
    private static final long LONGEST_FROM_POOL = 48 * 1024;

    private final Engine engine;
    private final PostOffice office;
    private final PerPeer<Account> accounts;
    private final Header outgoing = new Header();

    private static final class Account {
        final long budget;
        long credit;
        long owed;
        /** Where the frame now arriving goes: to a receive, into store, or nowhere. */
        @Nullable
        Receive receive;

        @Nullable
        Arrival arrival;

        Account(long budget) {
            this.budget = budget;
            credit = budget;
        }

        /** A message has gone out, and taken what was owed with it. */
        void spend(long bytes) {
            credit -= bytes + ENVELOPE_COST;
            owed = 0;
        }
    }

    EagerProtocol(Engine engine, PostOffice office) {
        this.engine = engine;
        this.office = office;
        long budget = Math.clamp(BUDGET_FOR_ALL_PEERS / engine.size(), SMALLEST_BUDGET, LARGEST_BUDGET);
        // Both ends must reckon with one budget, and another job has another size.
        this.accounts = new PerPeer<>(peer -> new Account(peer.isForeign() ? SMALLEST_BUDGET : budget));
    }

    boolean canSend(Peer peer, Payload data, long bytes) {
        if (!suits(peer, data, bytes)) {
            return false;
        }
        Account account = accounts.of(peer);
        if (account.credit < bytes + ENVELOPE_COST) {
            // A rank that only sends has had no other reason to read its links.
            engine.catchUp();
        }
        return account.credit >= bytes + ENVELOPE_COST;
    }

    /** Pushes a message out, if there is credit and its link takes it now. */
    boolean push(Peer peer, long address, long signature, Payload data, long offset, long length) {
        Account account = accounts.of(peer);
        outgoing.set(Frame.EAGER.type(), address, signature, account.owed);
        boolean pushed = suits(peer, data, length)
                && account.credit >= length + ENVELOPE_COST
                && peer.outbox().push(outgoing, data, offset, (int) length);
        if (pushed) {
            account.spend(length);
        }
        return pushed;
    }

    void send(Peer peer, Send send) {
        Account account = accounts.of(peer);
        outgoing.set(Frame.EAGER.type(), send.channel.address(send.member, send.tag), send.signature, account.owed);
        account.spend(send.length);
        if (send.blocking) {
            peer.outbox().sendNow(outgoing, send.data, send.offset, (int) send.length, send);
        } else {
            peer.outbox().sendSoon(outgoing, send.data, send.offset, (int) send.length, send);
        }
    }

    @Override
    public void begin(Peer peer, Frame frame, Header header, int payloadBytes) {
        Account account = accounts.of(peer);
        account.credit += header.third;
        Mailbox mailbox = frame == Frame.EAGER ? office.mailboxFor(header.first) : null;
        if (mailbox == null) {
            return;
        }
        int tag = Channel.tagOf(header.first);
        Receive receive = mailbox.takeReceive(peer.rank(), tag);
        if (receive != null) {
            receive.match(peer.rank(), tag, header.second, payloadBytes);
            peer.sink().aim(receive.data, receive.offset, receive.acceptedBytes);
            account.receive = receive;
        } else {
            Arrival arrival = office.spares().take(payloadBytes);
            arrival.set(peer.rank(), tag, header.second, payloadBytes, Arrival.NO_OFFER);
            peer.sink().aim(arrival.storage, 0, payloadBytes);
            account.arrival = arrival;
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        Account account = accounts.of(peer);
        Receive receive = account.receive;
        Arrival arrival = account.arrival;
        if (arrival != null) {
            account.arrival = null;
            office.arrived(header.first, arrival);
        } else if (frame == Frame.EAGER) {
            refund(peer, payloadBytes);
            if (receive != null) {
                account.receive = null;
                receive.endPart();
            }
        }
    }

    @Override
    public void peerGone(Peer peer) {
        Account account = accounts.of(peer);
        Receive halfFilled = account.receive;
        account.receive = null;
        account.arrival = null;
        if (halfFilled != null) {
            halfFilled.failPart(peer.closedFailure());
        }
    }

    /** Copies a stored message to the receive that has matched it. */
    void deliver(Arrival arrival, Receive receive) {
        if (receive.acceptedBytes > 0) {
            receive.data.unpack(receive.offset, arrival.storage.contiguous(), 0, receive.acceptedBytes);
        }
        refund(receive.peer(), arrival.bytes);
        receive.endPart();
    }

    /** Settles the account for a message that the {@link Lane} has taken from a link. */
    void taken(Peer peer, long credit, long bytes) {
        accounts.of(peer).credit += credit;
        refund(peer, bytes);
        engine.settle();
    }

    private static boolean suits(Peer peer, Payload data, long bytes) {
        return bytes <= peer.link().eagerBytes()
                && !(bytes > LONGEST_FROM_POOL
                        && data instanceof MemorySpan span
                        && span.isPooled()
                        && peer.link().peerMemory() != null);
    }

    /** Notes that a message takes no more room here. */
    void refund(Peer peer, long bytes) {
        Account account = accounts.of(peer);
        account.owed += bytes + ENVELOPE_COST;
        if (account.owed >= account.budget / 4 && !peer.isClosed()) {
            peer.outbox().signal(Frame.CREDIT.type(), 0, 0, account.owed, null);
            account.owed = 0;
        }
    }
}
