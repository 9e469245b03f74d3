package io.tandem.internal.message;

import static io.tandem.transport.internal.PeerMemory.NO_ADDRESS;

import io.tandem.internal.engine.DirectCopy;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;

/**
 * Ends a rendezvous within a host by a single copy, where a buffer is in a pool and so mapped by the other rank. The
 * sender pushes into a registered target, and the receiver pulls from a registered source. If both are, each copies
 * half, on its own core.
 *
 * <pre>
 * BORROW(offset, the source's address)  ──►
 * WRITTEN(bytes)                        ──►
 *                                       ◄──  TAKEN
 * </pre>
 */
final class OneCopyProtocol implements Protocol {
    private static final long PAGE_BYTES = 4096;

    private final Engine engine;
    private final RendezvousProtocol rendezvous;

    OneCopyProtocol(Engine engine, RendezvousProtocol rendezvous) {
        this.engine = engine;
        this.rendezvous = rendezvous;
    }

    static long addressOf(Peer peer, Transfer transfer) {
        PeerMemory memory = peer.link().peerMemory();
        long start = memory == null ? NO_ADDRESS : memory.addressOf(transfer.data);
        return start == NO_ADDRESS ? NO_ADDRESS : start + transfer.offset;
    }

    /** Moves a cleared send's data and settles it, or returns false if neither buffer is registered. */
    boolean tryStart(Peer peer, Send send, long bytes, long targetAddress) {
        long sourceAddress = addressOf(peer, send);
        if (sourceAddress == NO_ADDRESS && targetAddress == NO_ADDRESS) {
            return false;
        }
        long pushed = targetAddress == NO_ADDRESS ? 0 : sourceAddress == NO_ADDRESS ? bytes : bytes / 2 & -PAGE_BYTES;
        if (pushed < bytes) {
            peer.outbox().signal(Frame.BORROW.type(send.offerId), pushed, sourceAddress + pushed, 0, null);
        }
        if (pushed > 0) {
            send.beginPart();
            send.push = send.push == null ? new Push(send) : send.push;
            send.push.bytes = pushed;
            send.push.start(peer, true, targetAddress, send.offset, pushed);
        }
        if (pushed == bytes) {
            rendezvous.settle(send);
        }
        return true;
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        switch (frame) {
            case BORROW -> {
                Receive receive = rendezvous.receiveOf(peer, header);
                receive.beginPart();
                receive.pull = receive.pull == null ? new Pull(receive) : receive.pull;
                receive.pull.bytes = receive.acceptedBytes - header.first;
                receive.pull.start(peer, false, header.second, receive.offset + header.first, receive.pull.bytes);
            }
            case WRITTEN -> rendezvous.landed(rendezvous.receiveOf(peer, header), header.first);
            default -> rendezvous.settle(rendezvous.sendOf(peer, header));
        }
    }

    /** The sender's copy. It is one part of the send, which ends when WRITTEN has left. */
    final class Push extends DirectCopy {
        private final Send send;
        private long bytes;

        Push(Send send) {
            super(engine);
            this.send = send;
        }

        @Override
        protected Payload local() {
            return send.data;
        }

        @Override
        protected void copied(boolean complete) {
            if (complete) {
                send.peer().outbox().signal(Frame.WRITTEN.type(send.offerId), bytes, 0, 0, send);
            } else {
                send.failPart(send.peer().withdrawnFailure());
            }
        }
    }

    /** The receiver's copy. It is one part of the receive, which ends when TAKEN has left. */
    final class Pull extends DirectCopy {
        private final Receive receive;
        private long bytes;

        Pull(Receive receive) {
            super(engine);
            this.receive = receive;
        }

        @Override
        protected Payload local() {
            return receive.data;
        }

        @Override
        protected void copied(boolean complete) {
            if (!complete) {
                receive.noteFailure(receive.peer().withdrawnFailure());
            }
            rendezvous.landed(receive, bytes);
            receive.peer().outbox().signal(Frame.TAKEN.type(receive.offerId), 0, 0, 0, receive);
        }
    }
}
