package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;

/** Consecutive bytes. It is the only shape that can be empty. */
record Run(long byteSize) implements Shape {
    static final Run EMPTY = new Run(0);

    @Override
    public long lower() {
        return 0;
    }

    @Override
    public long upper() {
        return byteSize;
    }

    @Override
    public void move(
            Direction direction, Memory memory, long at, long skip, MemorySegment packed, long packedAt, long length) {
        memory.move(direction, at + skip, packed, packedAt, length);
    }

    @Override
    public void forEachRun(long at, long packedAt, RunConsumer consumer) {
        consumer.accept(at, packedAt, byteSize);
    }

    @Override
    public boolean anyPartOverlaps(long at, Shape other, long otherAt) {
        // A run is split only when the other is a run too, and then meeting bounds are an overlap.
        return true;
    }

    @Override
    public boolean namesAByteTwice() {
        return false;
    }
}
