package io.tandem.internal.pool;

import io.tandem.PoolStatistics;
import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.memory.SharedFile;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds memory for a buffer. In order of preference: idle shared memory, idle private memory, new shared memory, new
 * private memory. Not thread-safe.
 */
final class Slabs {
    /** Small buffers share a slab, since each growth costs system calls. */
    private static final long LEAST_GROWTH_BYTES = 256 * 1024;

    /** Every rank maps the file of every other on its host, so a huge limit must not use up the address space. */
    static final long LARGEST_FILE_BYTES = 256L << 30;

    /** No machine has this much, and below it no sum of sizes overflows. */
    private static final long LARGEST_LIMIT_BYTES = 1L << 56;

    private static final Extent NOTHING = new Extent(new Slab(-1, MemorySegment.NULL), 0, 0);

    private final long limit;
    private final PrivateSlabs privateSlabs;
    private @Nullable SharedSlab shared;
    private long fallbacks;

    Slabs(long limit, @Nullable SharedFile file, long fileOffset, Registrar registrar) {
        this.privateSlabs = new PrivateSlabs(registrar);
        this.limit = pagesOf(limit);
        shared = file == null ? null : new SharedSlab(file, fileOffset, fileBytes(limit), registrar);
    }

    /** Twice the limit, so that the gaps between buffers rarely keep a large one out. */
    static long fileBytes(long limit) {
        return Math.min(2 * pagesOf(limit), LARGEST_FILE_BYTES);
    }

    private static long pagesOf(long limit) {
        return SizeClasses.wholePages(Math.min(limit, LARGEST_LIMIT_BYTES));
    }

    /** Returns an extent of the request's size class. */
    Extent take(long requestBytes) {
        if (requestBytes == 0) {
            return NOTHING;
        }
        long bytes = SizeClasses.of(Math.min(requestBytes, LARGEST_LIMIT_BYTES));
        Extent extent = takeIdle(bytes);
        if (extent != null) {
            return extent;
        }
        if (!growShared(bytes)) {
            privateSlabs.grow(makeRoom(SizeClasses.wholePages(bytes)));
            fallbacks += shared == null ? 0 : 1;
        }
        return Objects.requireNonNull(takeIdle(bytes));
    }

    void giveBack(Extent extent) {
        if (extent.bytes() > 0) {
            (shared != null && extent.slab().number() == 0 ? shared.idle() : privateSlabs.idle()).add(extent);
        }
    }

    PoolStatistics statistics(int lentBuffers, long lentBytes) {
        long lockedBytes = privateSlabs.lockedBytes() + (shared == null ? 0 : shared.lockedBytes());
        return new PoolStatistics(
                lentBuffers, lentBytes, sharedBytes(), privateSlabs.heldBytes(), lockedBytes, fallbacks);
    }

    /** Frees the private memory. The shared memory goes, and is unlocked, when its file is closed. */
    void close() {
        privateSlabs.freeAll();
        shared = null;
    }

    private @Nullable Extent takeIdle(long bytes) {
        Extent extent = shared == null ? null : shared.idle().take(bytes);
        return extent != null ? extent : privateSlabs.idle().take(bytes);
    }

    private boolean growShared(long bytes) {
        SharedSlab slab = shared;
        return slab != null && slab.grow(makeRoom(slab.shortfall(bytes)));
    }

    /**
     * Returns how much to grow by, and frees idle slabs to stay within the limit. Only gaps between lent buffers take the
     * pool beyond it, which is better than to refuse a request that the limit allows.
     */
    private long makeRoom(long neededBytes) {
        long growth = Math.max(neededBytes, Math.min(LEAST_GROWTH_BYTES, limit - heldBytes()));
        privateSlabs.freeIdle(heldBytes() + growth - limit);
        return growth;
    }

    private long heldBytes() {
        return sharedBytes() + privateSlabs.heldBytes();
    }

    private long sharedBytes() {
        return shared == null ? 0 : shared.committedBytes();
    }
}
