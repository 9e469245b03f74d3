package io.tandem.internal.window;

import io.tandem.ElementType;
import io.tandem.Reduction;
import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Perishable;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.DirectCopy;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Recorder;
import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One put, get or atomic update, at its origin. It is done when all of it has taken effect at the target. */
final class Access extends Operation {
    static final MemorySpan NOTHING = MemorySpan.of(Span.EMPTY);

    /** A card's copies of runs take a round trip each, whereas frames follow each other without a pause. */
    private static final long SHORTEST_FAR_RUN_BYTES = 64 * 1024;

    final AccessKind kind;
    final MemorySpan data;
    final MemorySpan result;

    /** The same two, as the engine touches them. */
    final Payload outgoing;

    final Payload incoming;

    Reduction reduction = Reduction.REPLACE;
    ElementType type = ElementType.BYTE;

    private final OriginProtocol protocol;
    private @Nullable Part part;
    private @Nullable Runs runs;
    /** How far it has got: the present run, the bytes of it that are done, and the packed bytes that are. */
    private int run;

    private long doneInRun;
    private long donePacked;
    private int unanswered;

    /** A stretch of the target's memory that one frame asks for. */
    record Piece(Access access, long targetOffset, long packedOffset, int length) {}

    Access(OriginProtocol protocol, AccessKind kind, MemorySpan data, MemorySpan result) {
        this(protocol, kind, data, result, Perishable.guard(result));
    }

    private Access(OriginProtocol protocol, AccessKind kind, MemorySpan data, MemorySpan result, Payload incoming) {
        super(protocol.engine());
        this.protocol = protocol;
        this.kind = kind;
        this.data = data;
        this.result = result;
        this.outgoing = Perishable.guard(data);
        this.incoming = incoming;
    }

    /** Returns the same update of pairs, for a target that holds them as {@link PaddedPairs}. */
    Access withPadding() {
        Access padded = new Access(protocol, kind, PaddedPairs.copyOf(data), result, new PaddedPairs.View(incoming));
        padded.reduction = PaddedPairs.reductionFor(reduction);
        padded.type = ElementType.LONG;
        return padded;
    }

    /** Starts it, or with no runs to touch, finishes it. */
    void launch(@Nullable Part part, @Nullable Runs runs) {
        this.part = part;
        this.runs = runs;
        data.retain();
        result.retain();
        if (runs == null) {
            skip();
        } else {
            start();
        }
    }

    Part part() {
        return Objects.requireNonNull(part);
    }

    @Override
    protected void begin() {
        Recorder.Recording recording = recording();
        if (recording != null) {
            recording.moveBegins();
        }
        Peer peer = engine.peer(part().worldRank());
        if (peer.isClosed()) {
            noteFailure(peer.closedFailure());
            finish();
        } else if (!kind.isAtomic() && reachesDirectly(peer.link().peerMemory())) {
            new Copier(peer).copyRuns();
        } else {
            protocol.enqueue(peer, this);
        }
    }

    private boolean reachesDirectly(@Nullable PeerMemory memory) {
        if (memory == null || part().addressIn(memory) == PeerMemory.NO_ADDRESS) {
            return false;
        }
        long count = Objects.requireNonNull(runs).count();
        return memory instanceof PeerMemory.Near
                || count == 1
                || (data.byteSize() + result.byteSize()) / count >= SHORTEST_FAR_RUN_BYTES;
    }

    boolean hasMorePieces() {
        return run < Objects.requireNonNull(runs).count();
    }

    /** Cuts off the next piece, for which {@link #pieceAnswered} must follow. */
    Piece nextPiece(long maxBytes) {
        Runs all = Objects.requireNonNull(runs);
        int length = (int) Math.min(maxBytes, all.length(run) - doneInRun);
        Piece piece = new Piece(this, all.start(run) + doneInRun, donePacked, length);
        donePacked += length;
        doneInRun += length;
        if (doneInRun == all.length(run)) {
            run++;
            doneInRun = 0;
        }
        unanswered++;
        return piece;
    }

    void pieceAnswered() {
        if (--unanswered == 0 && !hasMorePieces()) {
            finish();
        }
    }

    /** Gives up the pieces that have not been cut off, none being under way. */
    void abort() {
        finish();
    }

    @Override
    protected void finish() {
        Payload filled = incoming instanceof PaddedPairs.View view ? view.pairs() : incoming;
        if (Perishable.hasPerished(outgoing) || Perishable.hasPerished(filled)) {
            noteFailure(Buffers.ARENA_CLOSED);
        }
        super.finish();
    }

    @Override
    protected boolean outlivesClose() {
        return true;
    }

    @Override
    protected void releaseBuffers() {
        Recorder.Recording recording = recording();
        if (recording != null) {
            recording.moveEnds(donePacked);
        }
        data.release();
        result.release();
    }

    @Override
    protected String kind() {
        return kind.call;
    }

    @Override
    public String toString() {
        return kind.call + (part == null ? "" : " at rank " + part.member());
    }

    /** Reaches into a pool window, one run after another. */
    private final class Copier extends DirectCopy {
        private final Peer peer;
        private final PeerMemory pool;
        private boolean looping;

        Copier(Peer peer) {
            super(Access.this.engine);
            this.peer = peer;
            this.pool = Objects.requireNonNull(peer.link().peerMemory());
        }

        void copyRuns() {
            looping = true;
            while (unanswered == 0 && hasMorePieces() && failure() == null) {
                Piece piece = nextPiece(Integer.MAX_VALUE);
                long address = part().addressIn(pool) + piece.targetOffset();
                start(peer, pool, kind == AccessKind.PUT, address, piece.packedOffset(), piece.length());
            }
            looping = false;
            if (unanswered == 0) {
                finish();
            }
        }

        @Override
        protected Payload local() {
            return kind == AccessKind.PUT ? outgoing : incoming;
        }

        @Override
        protected void copied(boolean complete) {
            unanswered--;
            if (!complete) {
                noteFailure(peer.closedFailure());
            }
            if (!looping) {
                copyRuns();
            }
        }
    }
}
