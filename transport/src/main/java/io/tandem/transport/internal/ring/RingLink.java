package io.tandem.transport.internal.ring;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A link made of one ring each way, and a doorbell for a peer that sleeps. */
public final class RingLink implements Link {
    /** A small part of the ring, so that the reader copies one fragment out while the writer copies the next in. */
    private static final int FRAGMENT_BYTES = 64 * 1024;
    /** Above this, one copy is worth a rendezvous: between cores that share no cache, two take twice as long. */
    private static final int EAGER_BYTES = 48 * 1024;

    /** Bounds a poll, so that one busy peer cannot starve the others. */
    private static final int FRAMES_PER_POLL = 16;

    private final RingReader reader;
    private final RingWriter writer;
    private final SleepFlag peerAsleep;
    private final Runnable doorbell;
    private final @Nullable PeerMemory peerMemory;
    private final @Nullable PeerMemory processMemory;
    private final int fragmentBytes;
    private @Nullable Receiver receiver;

    public RingLink(
            MemorySegment incoming,
            MemorySegment outgoing,
            SleepFlag peerAsleep,
            Runnable doorbell,
            @Nullable PeerMemory peerMemory,
            @Nullable PeerMemory processMemory) {
        this.reader = new RingReader(incoming);
        this.writer = new RingWriter(outgoing);
        this.peerAsleep = peerAsleep;
        this.doorbell = doorbell;
        this.peerMemory = peerMemory;
        this.processMemory = processMemory;
        this.fragmentBytes = Math.min(FRAGMENT_BYTES, writer.capacity() / 4);
    }

    /** Returns a rank's link to itself, which needs no doorbell: a rank that writes is awake. */
    public static RingLink toSelf() {
        Arena arena = Arena.ofAuto();
        MemorySegment ring = arena.allocate(Ring.smallestBytes(), Ring.LINE_BYTES);
        return new RingLink(ring, ring, new SleepFlag(arena.allocate(Long.BYTES, Long.BYTES)), () -> {}, null, null);
    }

    @Override
    public int eagerBytes() {
        return Math.min(EAGER_BYTES, fragmentBytes);
    }

    @Override
    public int fragmentBytes(Payload data) {
        return fragmentBytes;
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
    public @Nullable PeerMemory peerMemory() {
        return peerMemory;
    }

    @Override
    public @Nullable PeerMemory processMemory() {
        return processMemory;
    }

    /** Names who gets the frames; with null, they stay in the ring. */
    public void listen(@Nullable Receiver receiver) {
        this.receiver = receiver;
    }

    /** Delivers some frames and returns their number. */
    public int poll() {
        Receiver target = receiver;
        int frames = 0;
        while (target != null && frames < FRAMES_PER_POLL && reader.hasFrame()) {
            reader.read(target);
            frames++;
        }
        if (frames > 0 && reader.takeWakeUpRequest()) {
            doorbell.run();
        }
        return frames;
    }

    /** Returns false if there is something to do, and otherwise makes sure that the peer will ring when there is. */
    public boolean prepareToSleep() {
        return receiver == null || (!reader.hasFrame() && writer.prepareToSleep());
    }

    /** The peer is gone: delivers what it left in the ring, and then the news. Returns false if that is old news. */
    public boolean end(String cause) {
        Receiver target = receiver;
        if (target == null) {
            return false;
        }
        while (reader.hasFrame()) {
            reader.read(target);
        }
        receiver = null;
        target.linkEnded(cause);
        return true;
    }
}
