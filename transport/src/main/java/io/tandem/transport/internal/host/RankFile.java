package io.tandem.transport.internal.host;

import io.tandem.transport.internal.memory.SharedFile;
import io.tandem.transport.internal.ring.Ring;
import io.tandem.transport.internal.ring.SleepFlag;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/** What lies where in a rank's shared file: a page of flags, a ring from each rank of its host, and its pool. */
public record RankFile(SharedFile file, int ranksOnHost) {
    private static final long PAGE_BYTES = 4096;
    private static final long GATE_OFFSET = 128;
    private static final long OWNER_OFFSET = 256;
    private static final long WHEREABOUTS_OFFSET = 384;
    /** The largest page size in use. */
    private static final long POOL_ALIGNMENT = 64 * 1024;

    public static long poolOffset(int ranksOnHost) {
        return (PAGE_BYTES + (long) ranksOnHost * Ring.bytesFor(ranksOnHost) + POOL_ALIGNMENT - 1) & -POOL_ALIGNMENT;
    }

    /** The process that made the file, and a random word in its memory by which a peer can make sure of that. */
    record Owner(long pid, long mark, long markAddress) {}

    boolean commitFlags() {
        if (!file.commit(0, PAGE_BYTES)) {
            return false;
        }
        ownerWords()
                .putLong(ThreadLocalRandom.current().nextLong())
                .putLong(file.memory().address() + OWNER_OFFSET)
                .putLong(ProcessHandle.current().pid());
        return true;
    }

    Owner owner() {
        ByteBuffer words = ownerWords();
        long mark = words.getLong();
        long markAddress = words.getLong();
        return new Owner(words.getLong(), mark, markAddress);
    }

    boolean commitRing(int writerOnHost) {
        return file.commit(ringOffset(writerOnHost), Ring.bytesFor(ranksOnHost));
    }

    SleepFlag sleepFlag() {
        return new SleepFlag(file.memory().asSlice(0, Long.BYTES));
    }

    /** Returns the gate through which the owner of another file reaches the memory of this one's. */
    AccessGate gateFor(RankFile visitor, int ownRank) {
        return new AccessGate(
                file.memory().asSlice(GATE_OFFSET, Long.BYTES),
                visitor.file.memory().asSlice(WHEREABOUTS_OFFSET, Long.BYTES),
                ownRank + 1L);
    }

    MemorySegment ring(int writerOnHost) {
        return file.memory().asSlice(ringOffset(writerOnHost), Ring.bytesFor(ranksOnHost));
    }

    MemorySegment pool() {
        return file.memory().asSlice(poolOffset(ranksOnHost));
    }

    private ByteBuffer ownerWords() {
        return file.memory()
                .asSlice(OWNER_OFFSET, 3 * Long.BYTES)
                .asByteBuffer()
                .order(ByteOrder.nativeOrder());
    }

    private long ringOffset(int writerOnHost) {
        return PAGE_BYTES + (long) writerOnHost * Ring.bytesFor(ranksOnHost);
    }
}
