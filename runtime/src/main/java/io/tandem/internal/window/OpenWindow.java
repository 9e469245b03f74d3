package io.tandem.internal.window;

import io.tandem.Communicator;
import io.tandem.Group;
import io.tandem.PointToPoint;
import io.tandem.Reduction;
import io.tandem.Request;
import io.tandem.Span;
import io.tandem.TandemException;
import io.tandem.Target;
import io.tandem.Window;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Errand;
import io.tandem.internal.exit.WayOut;
import java.lang.invoke.VarHandle;
import java.util.BitSet;
import java.util.List;

/** The one implementation of {@link Window}: each synchronisation, in terms of accesses, locks and messages. */
final class OpenWindow implements Window {
    private final WindowService service;
    private final Communicator ranks;
    private final Span memory;
    private final List<Part> parts;
    private final Runnable free;
    private final Epochs epochs;
    private final Accesses accesses;
    private final Exposure exposure;

    /** Takes over a communicator that nothing else uses. */
    OpenWindow(WindowService service, Communicator ranks, Span memory, List<Part> parts, Runnable free) {
        this.service = service;
        this.ranks = ranks;
        this.memory = memory;
        this.parts = parts;
        this.free = free;
        this.epochs = new Epochs(parts.size());
        this.accesses = new Accesses(service.origin(), parts, epochs);
        this.exposure = new Exposure(ranks);
    }

    @Override
    public Span memory() {
        return memory;
    }

    @Override
    public Group group() {
        return ranks.group();
    }

    @Override
    public Request put(Span data, Target target) {
        return accesses.put(data, target);
    }

    @Override
    public Request get(Span into, Target target) {
        return accesses.get(into, target);
    }

    @Override
    public Request accumulate(Span data, Target target, Reduction reduction) {
        return accesses.accumulate(data, target, reduction);
    }

    @Override
    public Request getAccumulate(Span data, Span previous, Target target, Reduction reduction) {
        return accesses.getAccumulate(data, previous, target, reduction);
    }

    @Override
    public Request fetchAndOp(Span value, Span previous, Target target, Reduction reduction) {
        Accesses.requireOneElement("fetchAndOp", MemorySpan.of(previous));
        return accesses.getAccumulate(value, previous, target, reduction);
    }

    @Override
    public Request compareAndSwap(Span expected, Span value, Span previous, Target target) {
        return accesses.compareAndSwap(expected, value, previous, target);
    }

    @Override
    public void fence() {
        epochs.fence();
        completeAllAndThen(ranks::barrier);
    }

    @Override
    public void post(Group origins) {
        epochs.requireOpen("post");
        exposure.post(origins);
    }

    @Override
    public void start(Group targets) {
        BitSet members = exposure.membersOf(targets);
        epochs.start(members);
        exposure.awaitPosts(members);
    }

    @Override
    public void complete() {
        BitSet targets = epochs.complete();
        completeAllAndThen(() -> exposure.announceCompletion(targets));
    }

    @Override
    public void await() {
        WayOut.runWithoutHiding(exposure::await);
    }

    @Override
    public boolean test() {
        return exposure.test();
    }

    @Override
    public void lock(Lock lock, int rank) {
        if (rank == PointToPoint.NULL_RANK) {
            return;
        }
        Part part = accesses.part("lock", rank);
        epochs.lock(rank);
        try {
            service.locks().acquire(part, lock == Lock.EXCLUSIVE);
        } catch (RuntimeException e) {
            epochs.unlock(rank);
            throw e;
        }
    }

    @Override
    public void unlock(int rank) {
        if (rank == PointToPoint.NULL_RANK) {
            return;
        }
        Part part = accesses.part("unlock", rank);
        epochs.unlock(rank);
        try {
            accesses.complete(rank);
        } finally {
            service.locks().release(part);
        }
    }

    /** In rank order, so that two ranks that both lock several parts do not each hold what the other waits for. */
    @Override
    public void lockAll() {
        epochs.lockAll();
        int held = 0;
        try {
            for (; held < parts.size(); held++) {
                service.locks().acquire(parts.get(held), false);
            }
        } catch (TandemException e) {
            epochs.unlockAll();
            parts.subList(0, held).forEach(service.locks()::release);
            throw e;
        }
    }

    @Override
    public void unlockAll() {
        epochs.unlockAll();
        completeAllAndThen(() -> parts.forEach(service.locks()::release));
    }

    @Override
    public void flush(int rank) {
        if (rank != PointToPoint.NULL_RANK) {
            epochs.requireLocked("flush", accesses.part("flush", rank).member());
            accesses.complete(rank);
            serveOthers();
        }
    }

    @Override
    public void flushAll() {
        epochs.requireAnyLock("flushAll");
        accesses.completeAll();
        serveOthers();
    }

    @Override
    public void sync() {
        epochs.requireOpen("sync");
        serveOthers();
        // A round trip through the engine orders this thread with whichever has served the accesses.
        Errand.run(service.origin().engine(), VarHandle::fullFence);
    }

    @Override
    public void close() {
        WayOut.runWithoutHiding(() -> {
            exposure.requireNotPosted("close");
            if (epochs.close()) {
                try {
                    // A barrier ends early after a death, while the survivors may still be using this memory.
                    completeAllAndThen(service.origin().engine().survives() ? () -> ranks.agree(true) : ranks::barrier);
                } finally {
                    free.run();
                    ranks.close();
                }
            }
        });
    }

    /** A rank that polls a window in a loop must not starve, under "caller", the accesses that it is waiting for. */
    private void serveOthers() {
        ranks.session().progress();
    }

    /** Peers wait for the second part, so it happens even if an access has failed. */
    private void completeAllAndThen(Runnable synchronization) {
        WayOut.runWithoutHiding(() -> {
            try {
                accesses.completeAll();
            } finally {
                synchronization.run();
            }
        });
    }
}
