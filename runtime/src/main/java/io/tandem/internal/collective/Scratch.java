package io.tandem.internal.collective;

import io.tandem.internal.data.MemorySpan;
import java.util.Arrays;

/** The temporary memory of an {@link Execution}: numbered blocks, which serve the next call too if they are large enough. */
final class Scratch {
    private static final long KEPT_BYTES = 4 * 1024 * 1024;
    private static final MemorySpan[] NONE = {};

    private MemorySpan[] blocks = NONE;
    private int used;
    private long bytes;

    void beginCall() {
        used = 0;
    }

    /** Returns the number of a block of at least this size. */
    int reserve(long length) {
        if (used == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * used + 1);
            Arrays.fill(blocks, used, blocks.length, MemorySpan.allocate(0));
        }
        if (blocks[used].byteSize() < length) {
            bytes += length - blocks[used].byteSize();
            blocks[used] = MemorySpan.allocate(length);
        }
        return used++;
    }

    MemorySpan block(int number) {
        return blocks[number];
    }

    /** Lets go of the memory, unless it is little. */
    void shed() {
        if (bytes > KEPT_BYTES) {
            blocks = NONE;
            bytes = 0;
        }
    }
}
