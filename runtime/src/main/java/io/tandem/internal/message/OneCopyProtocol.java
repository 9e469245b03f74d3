package io.tandem.internal.message;

import static io.tandem.transport.internal.PeerMemory.NO_ADDRESS;

import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.DirectCopy;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.engine.Frame;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Protocol;
import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ends a rendezvous by a single copy, where a buffer is in a pool, which the other rank maps or reaches by RDMA. The
 * sender pushes into a registered target, and the receiver pulls from a registered source. If both are, each copies
 * half, on its own core. They do so too if neither is, but the kernel can copy between the two. A card needs no
 * second core, and its read takes a round trip less than a write and its flush, so there the receiver pulls all.
 *
 * <pre>
 * BORROW(offset, the source's address, its kind)  ──►
 * WRITTEN(bytes)                                  ──►
 *                                                 ◄──  TAKEN
 * </pre>
 */
final class OneCopyProtocol implements Protocol {
    private static final long PAGE_BYTES = 4096;

    /** A system call and the pinning of pages cost more than a second copy of less than this. */
    private static final long SMALLEST_KERNEL_COPY = 48 * 1024;

    /** A card's copy takes a round trip more than a frame does. */
    private static final long SMALLEST_FAR_COPY = 16 * 1024;

    /** What an address counts from. */
    private static final long POOL = 0;

    private static final long PROCESS = 1;

    private final Engine engine;
    private final RendezvousProtocol rendezvous;

    OneCopyProtocol(Engine engine, RendezvousProtocol rendezvous) {
        this.engine = engine;
        this.rendezvous = rendezvous;
    }

    /** Returns where a transfer's buffer lies in the pool, if the peer can reach that and it pays. */
    static long poolAddressOf(Peer peer, Transfer transfer) {
        PeerMemory memory = peer.link().peerMemory();
        return memory instanceof PeerMemory.Far && transfer.length < SMALLEST_FAR_COPY
                ? NO_ADDRESS
                : addressOf(memory, transfer);
    }

    /** Returns where a transfer's buffer lies in the process, if a copy by the kernel is possible and pays. */
    static long processAddressOf(Peer peer, Transfer transfer) {
        return transfer.length < SMALLEST_KERNEL_COPY
                ? NO_ADDRESS
                : addressOf(peer.link().processMemory(), transfer);
    }

    /** Moves a cleared send's data and settles it, or returns false if neither rank can reach the other's buffer. */
    boolean tryStart(Peer peer, Send send, long bytes, long targetInPool, long targetInProcess) {
        long source = poolAddressOf(peer, send);
        if (source != NO_ADDRESS || targetInPool != NO_ADDRESS) {
            boolean onlyPulls = source != NO_ADDRESS && peer.link().peerMemory() instanceof PeerMemory.Far;
            start(peer, send, bytes, POOL, source, onlyPulls ? NO_ADDRESS : targetInPool);
            return true;
        }
        source = targetInProcess == NO_ADDRESS ? NO_ADDRESS : processAddressOf(peer, send);
        if (source != NO_ADDRESS) {
            start(peer, send, bytes, PROCESS, source, targetInProcess);
        }
        return source != NO_ADDRESS;
    }

    private void start(Peer peer, Send send, long bytes, long space, long sourceAddress, long targetAddress) {
        long pushed = targetAddress == NO_ADDRESS ? 0 : sourceAddress == NO_ADDRESS ? bytes : bytes / 2 & -PAGE_BYTES;
        if (pushed < bytes) {
            peer.outbox().signal(Frame.BORROW.type(send.offerId), pushed, sourceAddress + pushed, space, null);
        }
        if (pushed > 0) {
            send.beginPart();
            send.push = send.push == null ? new Push(send) : send.push;
            send.push.bytes = pushed;
            send.push.start(peer, memoryOf(peer, space), true, targetAddress, send.offset, pushed);
        }
        if (pushed == bytes) {
            rendezvous.settle(send);
        }
    }

    @Override
    public void end(Peer peer, Frame frame, Header header, int payloadBytes) {
        switch (frame) {
            case BORROW -> {
                Receive receive = rendezvous.receiveOf(peer, header);
                receive.beginPart();
                receive.pull = receive.pull == null ? new Pull(receive) : receive.pull;
                receive.pull.bytes = receive.acceptedBytes - header.first;
                receive.pull.start(
                        peer,
                        memoryOf(peer, header.third),
                        false,
                        header.second,
                        receive.offset + header.first,
                        receive.pull.bytes);
            }
            case WRITTEN -> rendezvous.landed(rendezvous.receiveOf(peer, header), header.first);
            default -> rendezvous.settle(rendezvous.sendOf(peer, header));
        }
    }

    private static long addressOf(@Nullable PeerMemory memory, Transfer transfer) {
        long start = memory == null ? NO_ADDRESS : memory.addressOf(transfer.data);
        return start == NO_ADDRESS ? NO_ADDRESS : start + transfer.offset;
    }

    private static PeerMemory memoryOf(Peer peer, long space) {
        return Objects.requireNonNull(
                space == POOL ? peer.link().peerMemory() : peer.link().processMemory());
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
            if (Perishable.hasPerished(send.data)) {
                RendezvousProtocol.retractPerished(send);
            } else if (complete) {
                send.peer().outbox().signal(Frame.WRITTEN.type(send.offerId), bytes, 0, 0, send);
            } else {
                send.failPart(send.peer().closedFailure());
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
                receive.noteFailure(receive.peer().closedFailure());
            }
            rendezvous.landed(receive, bytes);
            receive.peer().outbox().signal(Frame.TAKEN.type(receive.offerId), 0, 0, 0, receive);
        }
    }
}
