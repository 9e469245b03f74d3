package io.tandem.internal.pool;

import io.tandem.transport.internal.memory.Arenas;
import io.tandem.transport.internal.memory.MemoryLock;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Slabs that only this process maps, each in an arena of its own so that an idle one can be freed. */
final class PrivateSlabs {
    private record Allocation(Slab slab, Arena arena, boolean locked) {}

    private final List<Allocation> allocations = new ArrayList<>();
    private final FreeList idle = new FreeList();
    private long slabsMade;
    private long heldBytes;
    private long lockedBytes;

    FreeList idle() {
        return idle;
    }

    @SuppressWarnings("MustBeClosedChecker") // The arena lives until its slab is freed.
    void grow(long bytes) {
        // The arena zeroes what it allocates, which faults every page in.
        Arena arena = Arena.ofShared();
        Slab slab = new Slab(++slabsMade, arena.allocate(bytes, SizeClasses.PAGE_BYTES));
        boolean locked = MemoryLock.lock(slab.memory());
        allocations.add(new Allocation(slab, arena, locked));
        heldBytes += bytes;
        lockedBytes += locked ? bytes : 0;
        idle.add(new Extent(slab, 0, bytes));
    }

    /** Frees slabs of which nothing is lent, until {@code bytes} are freed or none is left. */
    void freeIdle(long bytes) {
        long goal = heldBytes - bytes;
        for (Iterator<Allocation> all = allocations.iterator(); all.hasNext() && heldBytes > goal; ) {
            Allocation allocation = all.next();
            Extent tail =
                    idle.endingAt(allocation.slab, allocation.slab.memory().byteSize());
            if (tail != null && tail.offset() == 0) {
                idle.remove(tail);
                all.remove();
                free(allocation);
            }
        }
    }

    void freeAll() {
        for (Allocation allocation : allocations) {
            free(allocation);
        }
        allocations.clear();
    }

    long heldBytes() {
        return heldBytes;
    }

    long lockedBytes() {
        return lockedBytes;
    }

    private void free(Allocation allocation) {
        long bytes = allocation.slab.memory().byteSize();
        heldBytes -= bytes;
        if (allocation.locked) {
            MemoryLock.unlock(allocation.slab.memory());
            lockedBytes -= bytes;
        }
        Arenas.closeUnlessBusy(allocation.arena);
    }
}
