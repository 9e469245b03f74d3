package io.tandem.transport.internal.host;

import io.tandem.transport.internal.memory.SharedFile;
import io.tandem.transport.internal.ring.Ring;
import io.tandem.transport.internal.ring.SleepFlag;
import java.lang.foreign.MemorySegment;

/** What lies where in a rank's shared file: a page of flags, a ring from each rank of its host, and its pool. */
public record RankFile(SharedFile file, int ranksOnHost) {
    private static final long PAGE_BYTES = 4096;
    private static final long GATE_OFFSET = 128;
    /** The largest page size in use. */
    private static final long POOL_ALIGNMENT = 64 * 1024;

    public static long poolOffset(int ranksOnHost) {
        return (PAGE_BYTES + (long) ranksOnHost * Ring.bytesFor(ranksOnHost) + POOL_ALIGNMENT - 1) & -POOL_ALIGNMENT;
    }

    boolean commitFlags() {
        return file.commit(0, PAGE_BYTES);
    }

    boolean commitRing(int writerOnHost) {
        return file.commit(ringOffset(writerOnHost), Ring.bytesFor(ranksOnHost));
    }

    SleepFlag sleepFlag() {
        return new SleepFlag(file.memory().asSlice(0, Long.BYTES));
    }

    AccessGate gate() {
        return new AccessGate(file.memory().asSlice(GATE_OFFSET, Long.BYTES));
    }

    MemorySegment ring(int writerOnHost) {
        return file.memory().asSlice(ringOffset(writerOnHost), Ring.bytesFor(ranksOnHost));
    }

    MemorySegment pool() {
        return file.memory().asSlice(poolOffset(ranksOnHost));
    }

    private long ringOffset(int writerOnHost) {
        return PAGE_BYTES + (long) writerOnHost * Ring.bytesFor(ranksOnHost);
    }
}
