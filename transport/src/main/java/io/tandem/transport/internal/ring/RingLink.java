package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Network;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A link made of one ring each way, and a doorbell for a peer that sleeps. */
public final class RingLink implements Link {

    /** Bounds a poll, so that one busy peer cannot starve the others. */
    private static final int CELLS_PER_POLL = 64;

    private final RingReader reader;
    private final RingWriter writer;
    private final SleepFlag peerAsleep;
    private final Runnable doorbell;
    private final PeerMemory.@Nullable Near peerMemory;
    private final PeerMemory.@Nullable Near processMemory;
    private final int frameBytes;
    private @Nullable Receiver receiver;

    public RingLink(
            MemorySegment incoming,
            MemorySegment outgoing,
            SleepFlag peerAsleep,
            Runnable doorbell,
            PeerMemory.@Nullable Near peerMemory,
            PeerMemory.@Nullable Near processMemory) {
        this.reader = new RingReader(incoming, doorbell);
        this.writer = new RingWriter(outgoing);
        this.peerAsleep = peerAsleep;
        this.doorbell = doorbell;
        this.peerMemory = peerMemory;
        this.processMemory = processMemory;
        this.frameBytes = writer.capacity / 4;
    }

    /** Returns a rank's link to itself, which needs no doorbell: a rank that writes is awake. */
    public static RingLink toSelf(int ringBytes) {
        Arena arena = Arena.ofAuto();
        MemorySegment ring = arena.allocate(ringBytes, Ring.LINE_BYTES);
        return new RingLink(ring, ring, new SleepFlag(arena.allocate(Long.BYTES, Long.BYTES)), () -> {}, null, null);
    }

    @Override
    public int eagerBytes() {
        return frameBytes;
    }

    @Override
    public int fragmentBytes(Payload data) {
        return frameBytes;
    }

    @Override
    public boolean gainsFromBatching() {
        return false;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        return writer.write(header, data, offset, length);
    }

    @Override
    public boolean flush() {
        if (peerAsleep.claimWakeUp()) {
            doorbell.run();
        }
        return true;
    }

    @Override
    public @Nullable Header peek(int looks) {
        return reader.peek(looks);
    }

    @Override
    public boolean take(Payload into, long offset) {
        return reader.take(into, offset);
    }

    @Override
    public boolean isWhole() {
        return reader.isWhole();
    }

    @Override
    public PeerMemory.@Nullable Near peerMemory() {
        return peerMemory;
    }

    @Override
    public PeerMemory.@Nullable Near processMemory() {
        return processMemory;
    }

    /** Names who gets the frames; with null, they stay in the ring. */
    public void listen(@Nullable Receiver receiver) {
        this.receiver = receiver;
    }

    /** Polls some links as {@link Network#poll} does. */
    public static int poll(RingLink[] links, int looks) {
        awaitCell(links, looks);
        int cells = 0;
        for (RingLink link : links) {
            // A waiter may have what it wants after one cell. A look at the next would take that line from its writer.
            for (int left = looks > 0 ? 1 : CELLS_PER_POLL; left > 0 && link.deliverCell(); left--) {
                cells++;
            }
        }
        return cells;
    }

    private static void awaitCell(RingLink[] links, int looks) {
        for (int look = 0; look < looks; look++) {
            for (RingLink link : links) {
                if (link.reader.hasCell()) {
                    return;
                }
            }
            Thread.onSpinWait();
        }
    }

    private boolean deliverCell() {
        Receiver target = receiver;
        if (target == null || !reader.hasCell()) {
            return false;
        }
        reader.read(target);
        return true;
    }

    /** Returns false if there is something to do, and otherwise makes sure that the peer will ring when there is. */
    public boolean prepareToSleep() {
        return receiver == null || (!reader.hasCell() && writer.prepareToSleep());
    }

    /** The peer is gone: delivers what it left in the ring, and then the news. Returns false if that is old news. */
    public boolean end(String cause) {
        Receiver target = receiver;
        if (target == null) {
            return false;
        }
        while (reader.hasCell()) {
            reader.read(target);
        }
        receiver = null;
        target.linkEnded(cause);
        return true;
    }
}
