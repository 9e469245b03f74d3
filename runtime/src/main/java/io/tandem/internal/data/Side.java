package io.tandem.internal.data;

/** The memory that a collective sends from, or that it receives into: one span, or a block for each peer. */
public sealed interface Side permits MemorySpan, BlockList {
    /** Returns the span in which a block lies. A single span is block 0. */
    MemorySpan memoryOf(int block);

    /** Returns the number of spans that the blocks lie in. They are those of {@link #memoryOf} from block 0 on. */
    default int memories() {
        return 1;
    }

    /** Returns where in that span's packed data the block starts. */
    long offsetOf(int block);

    /** Keeps pool memory from being lent again until {@link #release}. Throws if its buffer is closed. */
    void retain();

    /** Undoes one {@link #retain}. Never blocks. */
    void release();

    /** Returns whether any of the memory belongs to a confined arena. */
    boolean isConfined();

    /** Returns the blocks as separate spans, which the caller must not change. */
    MemorySpan[] spans();

    /** Returns false only if the two certainly share no byte. Cheap. */
    boolean mayOverlap(MemorySpan other);

    /** Returns whether the two share a byte. */
    static boolean overlap(Side one, Side other) {
        MemorySpan hull = other instanceof BlockList blocks ? blocks.hull() : (MemorySpan) other;
        return (hull == null || one.mayOverlap(hull)) && anyPairOverlaps(one.spans(), other.spans());
    }

    private static boolean anyPairOverlaps(MemorySpan[] some, MemorySpan[] others) {
        for (MemorySpan one : some) {
            for (MemorySpan other : others) {
                if (one.overlaps(other)) {
                    return true;
                }
            }
        }
        return false;
    }
}
