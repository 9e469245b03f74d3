package io.tandem.internal.pool;

import io.tandem.BufferPool;
import io.tandem.PoolBuffer;
import io.tandem.PoolStatistics;
import io.tandem.TandemException;
import io.tandem.internal.data.Arguments;
import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.memory.SharedFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link BufferPool}. It keeps the loans and the limit; {@link Slabs} keeps the memory. */
public final class RegisteredPool implements BufferPool {
    private static final int LEAKS_LISTED = 8;

    private final long limit;
    private final Slabs slabs;
    private final Set<Loan> loans = new LinkedHashSet<>();
    /** Loans end here without the lock, so that the engine never waits for a thread that is faulting memory in. */
    private final Queue<Loan> ended = new ConcurrentLinkedQueue<>();

    private long lentBytes;
    private boolean closed;

    /**
     * Makes a pool that holds no memory yet.
     *
     * @param file has {@link #fileBytes} for the pool from {@code fileOffset} on; without one, all memory is private
     */
    public RegisteredPool(long limit, @Nullable SharedFile file, long fileOffset) {
        this(limit, file, fileOffset, Registrar.NONE);
    }

    /** The same, for a rank with a card. The pool registers its memory as it grows. */
    public RegisteredPool(long limit, @Nullable SharedFile file, long fileOffset, Registrar registrar) {
        this.limit = Arguments.notNegative(limit, "pool limit");
        this.slabs = new Slabs(limit, file, fileOffset, registrar);
    }

    /** Returns how much of a sparse shared file a pool with this limit needs. It is a whole number of pages. */
    public static long fileBytes(long limit) {
        return Slabs.fileBytes(limit);
    }

    @Override
    public synchronized PoolBuffer acquire(long bytes) {
        Loan loan = lend(bytes);
        if (loan == null) {
            throw new TandemException(
                    TandemException.Reason.POOL_EXHAUSTED,
                    ("the pool cannot lend %d bytes: %d are lent already, and its limit is %d."
                                    + " Close buffers, or raise TANDEM_POOL_LIMIT or SessionBuilder.poolLimit")
                            .formatted(bytes, lentBytes, limit));
        }
        return loan;
    }

    @Override
    public synchronized Optional<PoolBuffer> tryAcquire(long bytes) {
        return Optional.ofNullable(lend(bytes));
    }

    @Override
    public long limit() {
        return limit;
    }

    @Override
    public synchronized PoolStatistics statistics() {
        takeBackEnded();
        return slabs.statistics(loans.size(), lentBytes);
    }

    /** Closes every buffer and frees the memory, but not the file. Returns a description of the buffers that were open. */
    public synchronized Optional<String> close() {
        List<Loan> leaked = new ArrayList<>();
        for (Loan loan : loans) {
            if (loan.isOpen()) {
                leaked.add(loan);
                loan.close();
            }
        }
        closed = true;
        loans.clear();
        lentBytes = 0;
        slabs.close();
        return leaked.isEmpty() ? Optional.empty() : Optional.of(describe(leaked));
    }

    private @Nullable Loan lend(long bytes) {
        Arguments.notNegative(bytes, "buffer size");
        if (closed) {
            throw new IllegalStateException("the pool cannot lend " + bytes + " bytes: its session is closed");
        }
        takeBackEnded();
        // The request counts before rounding, so that one buffer can be as large as the limit.
        if (bytes > Math.max(0, limit - lentBytes)) {
            return null;
        }
        Extent extent = slabs.take(bytes);
        Loan loan = new Loan(extent, bytes, ended);
        loans.add(loan);
        lentBytes += extent.bytes();
        return loan;
    }

    private void takeBackEnded() {
        for (Loan loan = ended.poll(); loan != null; loan = ended.poll()) {
            if (loans.remove(loan)) {
                lentBytes -= loan.extent().bytes();
                slabs.giveBack(loan.extent());
            }
        }
    }

    private static String describe(List<Loan> leaked) {
        return "%d pool %s of %d bytes in all %s never closed: %s%s"
                .formatted(
                        leaked.size(),
                        leaked.size() == 1 ? "buffer" : "buffers",
                        leaked.stream().mapToLong(Loan::byteSize).sum(),
                        leaked.size() == 1 ? "was" : "were",
                        leaked.stream().limit(LEAKS_LISTED).map(Loan::toString).collect(Collectors.joining(", ")),
                        leaked.size() > LEAKS_LISTED ? " and " + (leaked.size() - LEAKS_LISTED) + " more" : "");
    }
}
