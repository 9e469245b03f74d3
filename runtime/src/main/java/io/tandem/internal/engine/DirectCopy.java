package io.tandem.internal.engine;

import io.tandem.transport.internal.Payload;
import io.tandem.transport.internal.PeerMemory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A copy straight to or from the memory of another rank, by this thread or by a card. Reusable. */
public abstract class DirectCopy implements Chore, PeerMemory.Listener {
    /** Small enough that other messages wait only microseconds. */
    private static final long PIECE_BYTES = 512 * 1024;

    private final Engine engine;
    private @Nullable Peer peer;
    private @Nullable PeerMemory remote;
    private boolean writes;
    private long address;
    private long offset;
    private long end;

    protected DirectCopy(Engine engine) {
        this.engine = engine;
    }

    /** Returns this rank's side of the copy. */
    protected abstract Payload local();

    /** The copy is over. It is incomplete if the peer has closed, and taken its memory back. */
    protected abstract void copied(boolean complete);

    /** Copies local bytes from {@code offset} on; the first of them belongs at {@code address}. */
    public final void start(Peer peer, PeerMemory remote, boolean writes, long address, long offset, long length) {
        this.peer = peer;
        this.remote = remote;
        this.writes = writes;
        this.address = address;
        this.offset = offset;
        this.end = offset + length;
        if (remote instanceof PeerMemory.Far far) {
            far.copy(writes, address, local(), offset, length, this);
        } else if (!step()) {
            engine.addChore(this);
        }
    }

    @Override
    public final boolean step() {
        if (!(remote instanceof PeerMemory.Near memory)) {
            // A card's copy is a chore only once it has failed, and the reason has come.
            copied(false);
            return true;
        }
        long length = Math.min(PIECE_BYTES, end - offset);
        boolean allowed = !Objects.requireNonNull(peer).hasFailed()
                && (writes
                        ? memory.write(address, local(), offset, length)
                        : memory.read(address, local(), offset, length));
        if (!allowed) {
            refused(Objects.requireNonNull(peer));
            return true;
        }
        engine.traffic().add(writes ? length : 0, writes ? 0 : length);
        address += length;
        offset += length;
        if (offset < end) {
            return false;
        }
        copied(true);
        return true;
    }

    @Override
    public final void copyEnded(boolean complete) {
        if (!engine.isRunning()) {
            return;
        }
        if (complete) {
            engine.traffic().add(writes ? end - offset : 0, writes ? 0 : end - offset);
            copied(true);
        } else {
            refused(Objects.requireNonNull(peer));
        }
    }

    /** Why the memory is gone is on its way: the peer's goodbye, the end of its link, or else the job's failure. */
    private void refused(Peer owner) {
        if (owner.isClosed()) {
            copied(false);
        } else {
            owner.resumeAfterGoodbye(this);
        }
    }
}
