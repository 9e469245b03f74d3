package io.tandem.internal.collective;

import io.tandem.Span;
import io.tandem.internal.data.MemorySpan;
import io.tandem.internal.engine.Buffers;
import org.jspecify.annotations.Nullable;

/** The memory that a collective sends from, or that it receives into: nothing, one span, or a span for each peer. */
final class Side {
    private static final MemorySpan[] NONE = {};
    private static final MemorySpan EMPTY = MemorySpan.of(Span.EMPTY);

    private final MemorySpan[] single = {EMPTY};
    private MemorySpan[] blocks = NONE;
    /** The caller's own blocks, while copies stand in for those that only it may touch. */
    private MemorySpan @Nullable [] originals;

    void set(MemorySpan span) {
        single[0] = span;
        blocks = single;
    }

    void set(MemorySpan[] spans) {
        blocks = spans;
    }

    void clear() {
        single[0] = EMPTY;
        blocks = NONE;
        originals = null;
    }

    /** A schedule may name an empty range of a buffer that this rank does not have. */
    MemorySpan block(int index) {
        return blocks.length == 0 ? EMPTY : blocks[index];
    }

    /** Looks for the usual mistake, one buffer given twice. Comparing all pairs of blocks would cost too much. */
    boolean overlaps(Side other) {
        int pairs = blocks.length == 0 || other.blocks.length == 0 ? 0 : Math.max(blocks.length, other.blocks.length);
        for (int i = 0; i < pairs; i++) {
            if (blocks[Math.min(i, blocks.length - 1)].overlaps(other.blocks[Math.min(i, other.blocks.length - 1)])) {
                return true;
            }
        }
        return false;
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
