package io.tandem.internal.collective;

import io.tandem.Span;
import io.tandem.internal.data.BlockList;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import org.jspecify.annotations.Nullable;

/** The memory that a collective sends from, or that it receives into: nothing, one span, or a span for each peer. */
final class Side {
    private static final MemorySpan[] NONE = {};
    private static final MemorySpan EMPTY = MemorySpan.of(Span.EMPTY);

    private final MemorySpan[] single = {EMPTY};
    private MemorySpan[] blocks = NONE;
    private @Nullable BlockList list;
    /** The caller's own blocks, while copies stand in for those that only it may touch. */
    private MemorySpan @Nullable [] originals;

    void set(MemorySpan span) {
        single[0] = span;
        blocks = single;
    }

    void set(BlockList list) {
        this.list = list;
        blocks = list.spans();
    }

    void clear() {
        single[0] = EMPTY;
        blocks = NONE;
        list = null;
        originals = null;
    }

    /** A schedule may name an empty range of a buffer that this rank does not have. */
    MemorySpan block(int index) {
        return blocks.length == 0 ? EMPTY : blocks[index];
    }

    boolean overlaps(Side other) {
        if (list == null) {
            return single[0].overlapsAny(other.blocks);
        }
        return other.list == null ? other.overlaps(this) : list.overlaps(other.list);
    }

    void requireOpen(String call) {
        for (MemorySpan block : blocks) {
            Buffers.source(block, call);
        }
    }

    void requireShared(String call) {
        for (MemorySpan block : blocks) {
            Buffers.shared(block, call);
        }
    }

    void copyConfined() {
        for (int i = 0; i < blocks.length; i++) {
            if (blocks[i].isConfined()) {
                if (originals == null) {
                    originals = blocks;
                    blocks = blocks.clone();
                }
                blocks[i] = blocks[i].snapshot();
            }
        }
    }

    void copyBack() {
        for (int i = 0; originals != null && i < originals.length; i++) {
            // The root of a broadcast may give read-only memory.
            if (originals[i].isConfined() && !originals[i].isReadOnly()) {
                blocks[i].copyTo(originals[i]);
            }
        }
    }

    void retain() {
        for (MemorySpan block : blocks) {
            block.retain();
        }
    }

    void release() {
        for (MemorySpan block : blocks) {
            block.release();
        }
    }
}
