package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;

/**
 * Where packed bytes lie in memory, with types and padding forgotten: a tree of runs, repetitions and sequences. Offsets
 * are relative to the first packed byte, which {@code at} places in the memory.
 */
sealed interface Shape permits Run, Repetition, Sequence {
    /** Returns the number of packed bytes. */
    long byteSize();

    /** Returns the offset of the lowest byte, which is zero or negative. */
    long lower();

    /** Returns the offset just past the highest byte. */
    long upper();

    /** Moves {@code length} packed bytes, after the first {@code skip}, between the memory and {@code packed}. */
    void move(Direction direction, Memory memory, long at, long skip, MemorySegment packed, long packedAt, long length);

    /** Reports the runs, in packed order. */
    void forEachRun(long at, long packedAt, RunConsumer consumer);

    /** Returns whether some byte is in it more than once. */
    boolean namesAByteTwice();

    /** Returns whether any of this shape's parts shares a byte with {@code other}, whose bounds meet this one's. */
    boolean anyPartOverlaps(long at, Shape other, long otherAt);

    /** Returns whether two shapes share a byte. Splits the wider, and looks only at the parts that reach the other. */
    static boolean overlap(Shape one, long oneAt, Shape other, long otherAt) {
        if (oneAt + one.upper() <= otherAt + other.lower() || otherAt + other.upper() <= oneAt + one.lower()) {
            return false;
        }
        boolean splitOne = other instanceof Run
                || (!(one instanceof Run) && one.upper() - one.lower() >= other.upper() - other.lower());
        return splitOne ? one.anyPartOverlaps(oneAt, other, otherAt) : other.anyPartOverlaps(otherAt, one, oneAt);
    }
}
