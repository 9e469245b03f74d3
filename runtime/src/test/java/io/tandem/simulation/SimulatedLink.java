package io.tandem.simulation;

import io.tandem.transport.internal.Header;
import io.tandem.transport.internal.Link;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import io.tandem.transport.internal.Receiver;
import io.tandem.transport.internal.Sink;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;

/** One direction between two ranks, as awkward as the contract of {@link Link} allows. */
final class SimulatedLink implements Link {
    private final Cluster cluster;
    private final Conditions conditions;
    private final Dice dice;
    private final int from;
    private final int to;
    private final boolean batches;

    /** Frames whose payloads are still in the sender's buffers. */
    private final ArrayDeque<Offered> offered = new ArrayDeque<>();

    private final ArrayDeque<InFlight> wire = new ArrayDeque<>();
    private boolean senderWaits;
    private boolean broken;
    private boolean ended;
    private boolean unheard;
    private boolean endsInMidFrame;
    private long endsAt = Scheduler.NEVER;

    /** Where the oldest frame on the wire goes, once it has begun to arrive. */
    private Sink sink;

    private int arrivedBytes;
    private int takenBytes;

    private record Offered(Header header, Payload data, long offset, int length) {}

    private record InFlight(Header header, MemorySegment payload, long dueAt) {}

    SimulatedLink(Cluster cluster, Dice dice, int from, int to) {
        this.cluster = cluster;
        this.conditions = cluster.conditions();
        this.dice = dice;
        this.from = from;
        this.to = to;
        this.batches = dice.oneIn(2);
    }

    @Override
    public int eagerBytes() {
        return conditions.eagerBytes();
    }

    @Override
    public int fragmentBytes(Payload data) {
        return conditions.fragmentBytes();
    }

    @Override
    public boolean gainsFromBatching() {
        return batches;
    }

    @Override
    public boolean offer(Header header, Payload data, long offset, int length) {
        if (length < 0 || length > Math.max(conditions.fragmentBytes(), Conditions.SMALLEST_REAL_FRAGMENT)) {
            throw new AssertionError("a frame of " + length + " bytes was offered to a link with " + conditions);
        }
        cluster.step(from);
        if (ended || cluster.isDead(from)) {
            return true;
        }
        if (offered.size() >= conditions.framesInFlight() || troubled()) {
            senderWaits = true;
            return false;
        }
        offered.add(new Offered(header.copy(), data, offset, length));
        cluster.trace().frame("offers", from, to, header, length);
        return true;
    }

    @Override
    public boolean flush() {
        while (!offered.isEmpty()) {
            if (!hasRoom() || troubled()) {
                senderWaits = true;
                return false;
            }
            Offered frame = offered.remove();
            MemorySegment payload = MemorySegment.ofArray(new byte[frame.length()]);
            frame.data().pack(frame.offset(), payload, 0, frame.length());
            inject(frame.header(), payload);
        }
        return true;
    }

    /** It often waits a little, as a real rank does in the lane. */
    @Override
    public Header peek(int looks) {
        cluster.requireAlive(from);
        SimulatedLink incoming = cluster.link(to, from);
        for (int left = dice.oneOf(0, 1, 30, 30); left > 0 && incoming.arrivalAt() > cluster.now(); left--) {
            cluster.tick();
            cluster.scheduler().giveWay(from);
        }
        return incoming.nextHeader();
    }

    @Override
    public boolean take(Payload into, long offset) {
        return cluster.link(to, from).handOver(into, offset);
    }

    @Override
    public boolean isWhole() {
        return !cluster.link(to, from).isAtTornFrame();
    }

    private boolean isAtTornFrame() {
        return endsInMidFrame && wire.size() == 1;
    }

    @Override
    public PeerMemory peerMemory() {
        return conditions.sharesMemory() && from != to ? cluster.memoryOf(from).facing(cluster.memoryOf(to)) : null;
    }

    /** Puts a frame on the wire, whoever has made it. */
    void inject(Header header, MemorySegment payload) {
        if (!unheard) {
            wire.add(new InFlight(header, payload, afterDelay()));
        }
    }

    /** Returns when the sender should look again at a link that has refused it. */
    long roomAt() {
        return senderWaits && hasRoom() ? 0 : Scheduler.NEVER;
    }

    void senderWoke() {
        senderWaits = false;
    }

    long arrivalAt() {
        return wire.isEmpty() ? endsAt : wire.element().dueAt();
    }

    boolean isHeard() {
        return !unheard;
    }

    /** Delivers some of what is due, and returns whether there was any. */
    boolean deliver(Receiver receiver) {
        boolean any = false;
        while (arrivalAt() <= cluster.now() && !(any && troubled())) {
            any = true;
            if (wire.isEmpty()) {
                endsAt = Scheduler.NEVER;
                unheard = true;
                cluster.trace().link("ends", from, to);
                receiver.linkEnded("the simulated link has ended");
            } else {
                deliverPiece(receiver, wire.element());
            }
        }
        return any;
    }

    /** The sender sends no more. The receiver hears of it after the frames that were flushed. */
    void end() {
        ended = true;
        offered.clear();
        if (!unheard && endsAt == Scheduler.NEVER) {
            endsAt = afterDelay();
        }
    }

    /** Loses all that is under way, even the rest of a frame that has begun to arrive. */
    void cut() {
        cluster.trace().link("is cut", from, to);
        broken = true;
        wire.clear();
        if (!unheard) {
            endsAt = afterDelay();
        }
    }

    /** The sender has died. The receiver gets what had left it, up to any byte. */
    void die() {
        offered.clear();
        for (int lost = dice.oneIn(2) ? 0 : dice.between(0, wire.size());
                lost > 0 && (wire.size() > 1 || sink == null);
                lost--) {
            wire.removeLast();
        }
        endsInMidFrame = !wire.isEmpty() && wire.getLast().payload().byteSize() > 0 && dice.oneIn(3);
        end();
    }

    /** The receiver reads no more. What is sent from now on is dropped. */
    void stopListening() {
        unheard = true;
        wire.clear();
        endsAt = Scheduler.NEVER;
    }

    private Header nextHeader() {
        if (arrivalAt() > cluster.now()) {
            return null;
        }
        if (wire.isEmpty() || sink != null || troubled()) {
            return Header.OBSTACLE;
        }
        Header header = wire.element().header().copy();
        header.length = (int) wire.element().payload().byteSize();
        takenBytes = 0;
        return header;
    }

    private boolean handOver(Payload into, long offset) {
        InFlight frame = wire.element();
        int missing = (int) frame.payload().byteSize() - takenBytes;
        int piece = troubled() ? dice.between(0, missing) : missing;
        into.unpack(offset + takenBytes, frame.payload(), takenBytes, piece);
        takenBytes += piece;
        if (piece == missing) {
            wire.remove();
            cluster.trace().frame("is taken", from, to, frame.header(), takenBytes);
            cluster.countTaken();
        }
        return piece == missing;
    }

    private void deliverPiece(Receiver receiver, InFlight frame) {
        int length = (int) frame.payload().byteSize();
        if (sink == null) {
            cluster.trace().frame("begins", from, to, frame.header(), length);
            sink = receiver.beginFrame(frame.header(), length);
            arrivedBytes = 0;
        }
        int missing = length - arrivedBytes;
        if (isAtTornFrame()) {
            sink.accept(frame.payload(), arrivedBytes, dice.below(missing));
            wire.clear();
            return;
        }
        int piece = troubled() ? dice.between(0, missing) : missing;
        sink.accept(frame.payload(), arrivedBytes, piece);
        arrivedBytes += piece;
        if (arrivedBytes == length) {
            sink = null;
            wire.remove();
            receiver.endFrame(frame.header(), length);
        }
    }

    private boolean hasRoom() {
        return !broken && wire.size() < conditions.framesInFlight();
    }

    private long afterDelay() {
        return cluster.now() + (dice.oneIn(4) ? dice.between(0, conditions.longestDelay()) : 0);
    }

    private boolean troubled() {
        return dice.oneIn(conditions.troubleOneIn());
    }
}
