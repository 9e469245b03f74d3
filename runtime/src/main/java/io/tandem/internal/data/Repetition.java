package io.tandem.internal.data;

import java.lang.foreign.MemorySegment;

/** Two or more copies of a shape, {@code stride} bytes apart. */
record Repetition(Shape part, long count, long stride, long byteSize, long lower, long upper) implements Shape {
    /**
     * Returns the simplest shape for {@code count} copies.
     *
     * @throws ArithmeticException if its size or bounds overflow
     */
    static Shape of(Shape part, long count, long stride) {
        long byteSize = Math.multiplyExact(count, part.byteSize());
        if (count == 1) {
            return part;
        }
        if (byteSize == 0 || (part instanceof Run && stride == part.byteSize())) {
            return new Run(byteSize);
        }
        long reach = Math.multiplyExact(count - 1, stride);
        long lower = Math.addExact(part.lower(), Math.min(reach, 0));
        long upper = Math.addExact(part.upper(), Math.max(reach, 0));
        if (part instanceof Repetition inner && stride % inner.count == 0 && stride / inner.count == inner.stride) {
            return new Repetition(inner.part, count * inner.count, inner.stride, byteSize, lower, upper);
        }
        return new Repetition(part, count, stride, byteSize, lower, upper);
    }

    @Override
    public void move(
            Direction direction, Memory memory, long at, long skip, MemorySegment packed, long packedAt, long length) {
        long partBytes = part.byteSize();
        long next = at + skip / partBytes * stride;
        long done = 0;
        long inside = skip % partBytes;
        if (inside != 0) {
            done = Math.min(length, partBytes - inside);
            part.move(direction, memory, next, inside, packed, packedAt, done);
            next += stride;
        }
        if (part instanceof Run) {
            long runs = (length - done) / partBytes;
            memory.moveRuns(direction, next, stride, packed, packedAt + done, partBytes, runs);
            next += runs * stride;
            done += runs * partBytes;
        }
        for (; done < length; done += partBytes, next += stride) {
            part.move(direction, memory, next, 0, packed, packedAt + done, Math.min(partBytes, length - done));
        }
    }

    @Override
    public void forEachRun(long at, long packedAt, RunConsumer consumer) {
        for (long i = 0; i < count; i++) {
            part.forEachRun(at + i * stride, packedAt + i * part.byteSize(), consumer);
        }
    }

    @Override
    public boolean anyPartOverlaps(long at, Shape other, long otherAt) {
        if (stride == 0) {
            return Shape.overlap(part, at, other, otherAt);
        }
        if (other instanceof Repetition twin && twin.step() == step()) {
            // Only the distance between two copies matters, so try each distance once, against the twin's lowest copy.
            long earlier = twin.count - 1;
            return anyCopyOverlaps(
                    lowestCopy(at) - earlier * step(), count + earlier, twin.part, twin.lowestCopy(otherAt));
        }
        return anyCopyOverlaps(lowestCopy(at), count, other, otherAt);
    }

    /** Only the distance between two copies matters, so it is enough to compare one with all that follow. */
    @Override
    public boolean namesAByteTwice() {
        return stride == 0 || part.namesAByteTwice() || anyCopyOverlaps(step(), count - 1, part, 0);
    }

    private boolean anyCopyOverlaps(long lowestAt, long copies, Shape other, long otherAt) {
        long first = Math.floorDiv(otherAt + other.lower() - lowestAt - part.upper(), step()) + 1;
        long end = Math.ceilDiv(otherAt + other.upper() - lowestAt - part.lower(), step());
        for (long i = Math.max(first, 0); i < Math.min(end, copies); i++) {
            if (Shape.overlap(part, lowestAt + i * step(), other, otherAt)) {
                return true;
            }
        }
        return false;
    }

    private long step() {
        return Math.abs(stride);
    }

    private long lowestCopy(long at) {
        return at + lower - part.lower();
    }
}
