package io.tandem.internal.pool;

import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.memory.Arenas;
import io.tandem.transport.internal.memory.MemoryLock;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Slabs that only this process maps, each in an arena of its own so that an idle one can be freed. */
final class PrivateSlabs {
    private record Allocation(Slab slab, Arena arena, boolean locked, long address) {}

    private final List<Allocation> allocations = new ArrayList<>();
    private final FreeList idle = new FreeList();
    private final Registrar registrar;

    /** What a card's peers will call the next slab. The shared slab has the lowest addresses. */
    private long nextAddress = Slabs.LARGEST_FILE_BYTES;

    private long slabsMade;
    private long heldBytes;
    private long lockedBytes;

    PrivateSlabs(Registrar registrar) {
        this.registrar = registrar;
    }

    FreeList idle() {
        return idle;
    }

    @SuppressWarnings("MustBeClosedChecker") // The arena lives until its slab is freed.
    void grow(long bytes) {
        // The arena zeroes what it allocates, which faults every page in.
        Arena arena = Arena.ofShared();
        Slab slab = new Slab(
                ++slabsMade, arena.allocate(bytes, Math.max(SizeClasses.PAGE_BYTES, registrar.alignmentFor(bytes))));
        boolean locked = MemoryLock.lock(slab.memory());
        long address = nextAddress + SizeClasses.PAGE_BYTES;
        nextAddress = address + bytes;
        registrar.register(address, slab.memory());
        allocations.add(new Allocation(slab, arena, locked, address));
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
                registrar.deregister(allocation.address);
                forget(allocation);
                Arenas.closeUnlessBusy(allocation.arena);
            }
        }
    }

    void freeAll() {
        for (Allocation allocation : allocations) {
            forget(allocation);
            registrar.whenOutOfReach(() -> Arenas.closeUnlessBusy(allocation.arena));
        }
        allocations.clear();
    }

    long heldBytes() {
        return heldBytes;
    }

    long lockedBytes() {
        return lockedBytes;
    }

    private void forget(Allocation allocation) {
        long bytes = allocation.slab.memory().byteSize();
        heldBytes -= bytes;
        if (allocation.locked) {
            MemoryLock.unlock(allocation.slab.memory());
            lockedBytes -= bytes;
        }
    }
}
