package io.tandem.internal.window;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Which ranks this rank may access just now, by MPI's rules. Each method throws if its call comes out of turn. */
final class Epochs {
    private final int ranks;
    private final BitSet locked = new BitSet();
    private boolean lockedAll;
    private @Nullable BitSet started;
    private boolean fenced;
    private boolean closed;

    Epochs(int ranks) {
        this.ranks = ranks;
    }

    synchronized void requireOpen(String call) {
        require(!closed, call, "the window is closed");
    }

    synchronized void requireAccess(String call, int rank, long offset) {
        if (closed || !(fenced || locked.get(rank) || (started != null && started.get(rank)))) {
            throw new IllegalStateException(call + " at offset " + offset + " of rank " + rank + " is not allowed: "
                    + (closed ? "the window is closed" : "no fence, start or lock has opened an epoch to that rank"));
        }
    }

    synchronized void fence() {
        requireNoEpoch("fence");
        fenced = true;
    }

    synchronized void start(BitSet targets) {
        requireNoEpoch("start");
        fenced = false;
        started = targets;
    }

    /** Returns the targets that {@link #start} was given. */
    synchronized BitSet complete() {
        requireOpen("complete");
        BitSet targets = started;
        if (targets == null) {
            throw new IllegalStateException("complete is not allowed: no start has opened an epoch");
        }
        started = null;
        return targets;
    }

    synchronized void lock(int rank) {
        requireOpen("lock");
        require(started == null, "lock", "the epoch that start opened is not complete");
        require(!locked.get(rank), "lock of rank " + rank, "this rank holds that lock already");
        fenced = false;
        locked.set(rank);
    }

    synchronized void requireLocked(String call, int rank) {
        requireOpen(call);
        if (!locked.get(rank)) {
            throw new IllegalStateException(call + " of rank " + rank + " is not allowed: this rank has not locked it");
        }
    }

    synchronized void unlock(int rank) {
        requireLocked("unlock", rank);
        require(!lockedAll, "unlock", "locks taken by lockAll are given up by unlockAll");
        locked.clear(rank);
    }

    synchronized void lockAll() {
        requireNoEpoch("lockAll");
        fenced = false;
        lockedAll = true;
        locked.set(0, ranks);
    }

    synchronized void requireAnyLock(String call) {
        requireOpen(call);
        require(!locked.isEmpty(), call, "this rank holds no lock");
    }

    synchronized void unlockAll() {
        requireOpen("unlockAll");
        require(lockedAll, "unlockAll", "this rank has not called lockAll");
        lockedAll = false;
        locked.clear();
    }

    /** Returns false if it was closed already. */
    synchronized boolean close() {
        if (closed) {
            return false;
        }
        requireNoEpoch("close");
        closed = true;
        return true;
    }

    private void requireNoEpoch(String call) {
        requireOpen(call);
        require(started == null, call, "the epoch that start opened is not complete");
        require(locked.isEmpty(), call, "this rank still holds a lock");
    }

    private static void require(boolean allowed, String call, String otherwise) {
        if (!allowed) {
            throw new IllegalStateException(call + " is not allowed: " + otherwise);
        }
    }
}
