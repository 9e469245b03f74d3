package io.tandem.internal.message;

import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.data.Perishable;
import io.tandem.internal.data.TypeBits;
import io.tandem.internal.engine.Buffers;
import io.tandem.internal.engine.Departure;
import io.tandem.internal.engine.Failure;
import io.tandem.internal.engine.Operation;
import io.tandem.internal.engine.Peer;
import io.tandem.internal.engine.Recorder;
import io.tandem.transport.internal.Bytes;
import io.tandem.transport.internal.Payload;
import org.jspecify.annotations.Nullable;

/**
 * One side of one message, made by a user or as a step of a collective. It finishes when the last of its parts has: a
 * part is whatever still refers to it, such as a queued frame, a copy under way or an answer that is due.
 */
public abstract sealed class Transfer extends Operation implements Departure permits Send, Receive {
    final PostOffice office;
    final Channel channel;
    /** The message is a range of this. */
    Payload data = Bytes.NONE;

    long offset;
    long length;
    /** The other side's rank in the communicator, as the caller named it. */
    int member;

    int tag;
    /** What the two sides must agree on: the {@link TypeBits} and, above them, a collective's arguments. */
    long signature;
    /** The other side's rank in the world, once it is known. */
    int peerRank;

    int offerId;

    private final @Nullable Listener listener;
    private @Nullable MemorySpan retained;
    private int parts;
    private Recorder.@Nullable Recording moving;

    /** Hears of a step's end, inside the engine. */
    public interface Listener {
        void transferEnded(Transfer transfer);

        /** Returns the operation that the step belongs to. */
        Operation owner();
    }

    Transfer(PostOffice office, Channel channel, @Nullable Listener listener) {
        super(office.engine());
        this.office = office;
        this.channel = channel;
        this.listener = listener;
    }

    /** For the engine's owner: begins the transfer as a step of a collective. */
    public final void beginStep(Payload data, long offset, long length, int member, int tag, long signature) {
        this.data = Perishable.guard(data);
        this.offset = offset;
        this.length = length;
        this.member = member;
        this.tag = tag;
        this.signature = signature;
        forgetFailure();
        begin();
    }

    /** For the engine's owner: fails the transfer if it has not met its other side yet. */
    public abstract void withdraw(Failure reason);

    /** Fills in a user's transfer. */
    final void prepare(MemorySpan span, int member, int tag) {
        span.retain();
        retained = span;
        this.data = Perishable.guard(span);
        this.signature = this instanceof Send ? span.typeBits() : span.wantedBits();
        this.length = span.byteSize();
        this.member = member;
        this.tag = tag;
    }

    final boolean isStep() {
        return listener != null;
    }

    final Peer peer() {
        return engine.peer(peerRank);
    }

    final Recorder.@Nullable Recording ownersRecording() {
        return listener == null ? recording() : listener.owner().recording();
    }

    /** Tells a profile that the other side is there. */
    final void startMoving() {
        Recorder.Recording recording = ownersRecording();
        if (recording != null) {
            recording.moveBegins();
            moving = recording;
        }
    }

    long movedBytes() {
        return length;
    }

    final void beginFirstPart() {
        parts = 1;
    }

    final void beginPart() {
        parts++;
    }

    final void endPart() {
        if (--parts == 0) {
            finish();
        }
    }

    final void failPart(Failure cause) {
        noteFailure(cause);
        endPart();
    }

    @Override
    protected final void finish() {
        if (Perishable.hasPerished(data)) {
            noteFailure(Buffers.ARENA_CLOSED);
        }
        data = Bytes.NONE;
        if (moving != null) {
            moving.moveEnds(movedBytes());
            moving = null;
        }
        if (listener == null) {
            super.finish();
        } else {
            listener.transferEnded(this);
        }
    }

    @Override
    protected final void releaseBuffers() {
        if (retained != null) {
            retained.release();
            retained = null;
        }
    }
}
