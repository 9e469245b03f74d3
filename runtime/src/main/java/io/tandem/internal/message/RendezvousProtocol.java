package io.tandem.internal.message;

import io.tandem.TandemException.Reason;
import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.Departure;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.PerPeer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * A large or synchronous message waits at its sender until a receive has matched its envelope, and then goes straight
 * into that receive's buffer.
 *
 * <pre>
 * OFFER(address, signature, size)  ──►
 *                                  ◄──  CLEAR(bytes wanted, the buffer's address in the pool and in the process)
 * DATA + fragment, ...             ──►
 * </pre>
 *
 * <p>Every frame carries the sender's number for the offer. A CLEAR for an offer that has been withdrawn gets RETRACT
 * for an answer, as does one whose data has lost its arena. Within a host or by RDMA, {@link OneCopyProtocol} may replace the DATA frames.
 */
final class RendezvousProtocol implements Protocol {
    private static final long REFUSED = -1;
    private static final long PERISHED = 1;

    private final PostOffice office;
    private final OneCopyProtocol oneCopy;
    private final PerPeer<Ledger> ledgers = new PerPeer<>(_ -> new Ledger());
    private final Header outgoing = new Header();

    /** The transfers with one peer that await a frame, by their offers' numbers. Each entry is a part. */
    private static final class Ledger {
        final Int2ObjectHashMap<Send> sends = new Int2ObjectHashMap<>();
        final Int2ObjectHashMap<Receive> receives = new Int2ObjectHashMap<>();
        int lastOfferId;
    }

    RendezvousProtocol(Engine engine, PostOffice office) {
        this.office = office;
        this.oneCopy = new OneCopyProtocol(engine, this);

        engine.serve(oneCopy, Frame.BORROW, Frame.TAKEN, Frame.WRITTEN);
    }

    void offer(Peer peer, Send send) {
        Ledger ledger = ledgers.of(peer);
        if (ledger.sends.size() >= Frame.MAX_DETAIL) {
            throw new IllegalStateException(
                    "more than " + Frame.MAX_DETAIL + " sends to rank " + peer.rank() + " are pending");
        }
        do {
            ledger.lastOfferId = (ledger.lastOfferId + 1) & Frame.MAX_DETAIL;
        } while (ledger.sends.containsKey(ledger.lastOfferId));
        send.offerId = ledger.lastOfferId;
        send.offered = true;
        ledger.sends.put(send.offerId, send);
        long address = send.channel.address(send.member, send.tag);
        peer.outbox().signal(Frame.OFFER.type(send.offerId), address, send.signature, send.length, null);
        // The first time, this takes tens of milliseconds, which both sides had better spend at once.
        OneCopyProtocol.processAddressOf(peer, send);
    }

    /** Asks for the data of an offer that a receive has matched. */
    void accept(int offerId, Receive receive) {
        Peer peer = receive.peer();
        receive.offerId = offerId;
        if (peer.isGone()) {
            receive.failPart(peer.closedFailure());
        } else if (receive.acceptedBytes == 0) {
            // The receive waits for this frame, or under "caller" it might return and leave the sender waiting.
            peer.outbox().signal(Frame.CLEAR.type(offerId), 0, 0, 0, receive);
        } else {
            ledgers.of(peer).receives.put(offerId, receive);
            long inPool = OneCopyProtocol.poolAddressOf(peer, receive);
            long inProcess = OneCopyProtocol.processAddressOf(peer, receive);
            peer.outbox().signal(Frame.CLEAR.type(offerId), receive.acceptedBytes, inPool, inProcess, null);
        }
    }

    /** Tells the sender that nothing will ever match its offer. */
    void refuse(Peer peer, int offerId) {
        peer.outbox().signal(Frame.CLEAR.type(offerId), REFUSED, 0, 0, null);
    }

    void withdraw(Send send, Failure reason) {
        send.noteFailure(reason);
        settle(send);
    }

    /** Fails the sends on a communicator that have not met their receives. */
    void withdrawAll(Context context, Failure reason) {
        for (Peer peer : List.copyOf(office.engine().peers().active())) {
            for (Send send : List.copyOf(ledgers.of(peer).sends.values())) {
                if (send.channel.context().equals(context)) {
                    send.withdraw(reason);
                }
            }
        }
    }

    /** Fails the receive of a send whose memory has perished. Ends a part of the send. */
    static void retractPerished(Send send) {
        send.peer().outbox().signal(Frame.RETRACT.type(send.offerId), PERISHED, 0, 0, send);
    }

    @Override
    public void begin(Peer peer, Frame frame, Header header, int payloadBytes) {
        if (frame == Frame.DATA) {
            Receive receive = receiveOf(peer, header);
            peer.sink().aim(receive.data, receive.offset + receive.acceptedBytes - receive.missingBytes, payloadBytes);
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        switch (frame) {
            case OFFER -> offered(peer, header);
            case CLEAR -> cleared(peer, header);
            case DATA -> landed(receiveOf(peer, header), payloadBytes);
            default -> {
                Receive receive = receiveOf(peer, header);
                Failure abandoned = receive.channel.mailbox().abandonment(receive.tag);
                if (header.first == PERISHED) {
                    receive.noteFailure(
                            new Failure(Reason.ARENA_CLOSED, "the arena of the sender's buffer was closed"));
                }
                receive.noteFailure(abandoned != null ? abandoned : peer.closedFailure());
                landed(receive, receive.missingBytes);
            }
        }
    }

    @Override
    public void peerClosed(Peer peer) {
        for (Send send : List.copyOf(ledgers.of(peer).sends.values())) {
            send.withdraw(peer.closedFailure());
        }
    }

    @Override
    public void peerGone(Peer peer) {
        Ledger ledger = ledgers.of(peer);
        for (Send send : List.copyOf(ledger.sends.values())) {
            withdraw(send, peer.closedFailure());
        }
        for (Receive receive : List.copyOf(ledger.receives.values())) {
            ledger.receives.remove(receive.offerId);
            receive.failPart(peer.closedFailure());
        }
    }

    /** Notes that bytes have reached a receive's buffer. */
    void landed(Receive receive, long bytes) {
        receive.missingBytes -= bytes;
        if (receive.missingBytes == 0 && ledgers.of(receive.peer()).receives.remove(receive.offerId) != null) {
            receive.endPart();
        }
    }

    /** Notes that a send awaits no more frames. */
    void settle(Send send) {
        send.offered = false;
        ledgers.of(send.peer()).sends.remove(send.offerId);
        send.endPart();
    }

    Receive receiveOf(Peer peer, Header header) {
        return known(ledgers.of(peer).receives, peer, header);
    }

    Send sendOf(Peer peer, Header header) {
        return known(ledgers.of(peer).sends, peer, header);
    }

    private void offered(Peer peer, Header header) {
        int tag = Channel.tagOf(header.first);
        Mailbox mailbox = office.mailboxFor(header.first);
        Receive receive = mailbox == null ? null : mailbox.takeReceive(peer.rank(), tag);
        if (receive != null) {
            receive.match(peer.rank(), tag, header.second, header.third);
            accept(Frame.detail(header), receive);
        } else {
            Arrival envelope = office.spares().take(0);
            office.arrived(
                    header.first, envelope.set(peer.rank(), tag, header.second, header.third, Frame.detail(header)));
        }
    }

    private void cleared(Peer peer, Header header) {
        int offerId = Frame.detail(header);
        Send send = ledgers.of(peer).sends.get(offerId);
        long bytes = header.first;
        if (send == null) {
            if (bytes > 0) {
                peer.outbox().signal(Frame.RETRACT.type(offerId), 0, 0, 0, null);
            }
            return;
        }
        if (!send.offered || bytes < REFUSED || bytes > send.length) {
            throw new IllegalStateException("it asks for " + bytes + " bytes of " + send);
        }
        send.offered = false;
        send.startMoving();
        if (bytes == REFUSED) {
            withdraw(send, new Failure(Reason.PEER_CLOSED, "rank " + send.member + " has closed that communicator"));
        } else if (bytes == 0) {
            settle(send);
        } else if (!oneCopy.tryStart(peer, send, bytes, header.second, header.third)) {
            send.beginPart();
            stream(peer, send, bytes);
            settle(send);
        }
    }

    /** Memory that may perish holds back its last byte, so that the receive cannot end well after a fragment was lost. */
    private void stream(Peer peer, Send send, long bytes) {
        if (!(send.data instanceof Perishable guarded)) {
            stream(peer, send.offerId, send.data, send.offset, bytes, send);
            return;
        }
        stream(peer, send.offerId, guarded, send.offset, bytes - 1, delivered -> {
            Bytes last = guarded.rescue(send.offset + bytes - 1, 1);
            if (!delivered) {
                send.departed(false);
            } else if (Perishable.hasPerished(guarded)) {
                retractPerished(send);
            } else {
                stream(peer, send.offerId, last, 0, 1, send);
            }
        });
    }

    private void stream(Peer peer, int offerId, Payload data, long offset, long length, Departure listener) {
        peer.outbox().stream(outgoing.set(Frame.DATA.type(offerId), 0, 0, 0), data, offset, length, listener);
    }

    private static <T> T known(Int2ObjectHashMap<T> transfers, Peer peer, Header header) {
        T transfer = transfers.get(Frame.detail(header));
        if (transfer == null) {
            throw new IllegalStateException(
                    "rank " + peer.rank() + " sent " + Frame.of(header) + " for a transfer that is not under way");
        }
        return transfer;
    }
}
