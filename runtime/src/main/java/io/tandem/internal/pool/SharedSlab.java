package io.tandem.internal.pool;

import io.tandem.transport.internal.Registrar;
import io.tandem.transport.internal.memory.MemoryLock;
import io.tandem.transport.internal.memory.SharedFile;

/** The pool's part of the rank's shared file. It is one slab, committed from its start as buffers are asked for. */
final class SharedSlab {
    private final SharedFile file;
    private final long fileOffset;
    private final Slab slab;
    private final Registrar registrar;
    private final FreeList idle = new FreeList();
    private long committedBytes;
    private long lockedBytes;

    SharedSlab(SharedFile file, long fileOffset, long bytes, Registrar registrar) {
        this.registrar = registrar;
        this.file = file;
        this.fileOffset = fileOffset;
        this.slab = new Slab(0, file.memory().asSlice(fileOffset, bytes));
    }

    FreeList idle() {
        return idle;
    }

    /** Returns how many more bytes must be committed before a buffer of this size fits at the end. */
    long shortfall(long bytes) {
        Extent tail = idle.endingAt(slab, committedBytes);
        return SizeClasses.wholePages(bytes - (tail == null ? 0 : tail.bytes()));
    }

    /** Commits more memory, unless the slab or the file system has no room for it. */
    boolean grow(long bytes) {
        if (bytes > slab.memory().byteSize() - committedBytes || !file.commit(fileOffset + committedBytes, bytes)) {
            return false;
        }
        if (MemoryLock.lock(slab.memory().asSlice(committedBytes, bytes))) {
            lockedBytes += bytes;
        }
        registrar.register(committedBytes, slab.memory().asSlice(committedBytes, bytes));
        idle.add(new Extent(slab, committedBytes, bytes));
        committedBytes += bytes;
        return true;
    }

    long committedBytes() {
        return committedBytes;
    }

    long lockedBytes() {
        return lockedBytes;
    }
}
