package io.tandem.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.tandem.ElementType;
import io.tandem.transport.internal.Bytes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A segment in native byte order, which links can read and write directly.
 *
 * @param array the same memory, if reductions can work on it where it lies
 * @param numbers the type of that array
 */
record PlainMemory(
        MemorySegment segment,
        boolean isConfined,
        @Nullable Object array,
        @Nullable ElementType numbers) implements Memory {
    PlainMemory(MemorySegment segment, boolean isConfined) {
        this(segment, isConfined, null, null);
    }

    @Override
    public long byteSize() {
        return segment.byteSize();
    }

    @Override
    public void move(Direction direction, long at, MemorySegment packed, long packedAt, long length) {
        if (direction == Direction.PACK) {
            Bytes.copy(segment, at, packed, packedAt, length);
        } else {
            Bytes.copy(packed, packedAt, segment, at, length);
        }
    }

    @Override
    public void moveRuns(
            Direction direction, long at, long stride, MemorySegment packed, long packedAt, long runBytes, long runs) {
        if (direction == Direction.PACK) {
            copyRuns(segment, at, stride, packed, packedAt, runBytes, runBytes, runs);
        } else {
            copyRuns(packed, packedAt, runBytes, segment, at, stride, runBytes, runs);
        }
    }

    private static void copyRuns(
            MemorySegment from,
            long fromAt,
            long fromStride,
            MemorySegment to,
            long toAt,
            long toStride,
            long runBytes,
            long runs) {
        if (runBytes == Long.BYTES) {
            for (long i = 0; i < runs; i++) {
                to.set(
                        JAVA_LONG_UNALIGNED,
                        toAt + i * toStride,
                        from.get(JAVA_LONG_UNALIGNED, fromAt + i * fromStride));
            }
        } else if (runBytes == Integer.BYTES) {
            for (long i = 0; i < runs; i++) {
                to.set(JAVA_INT_UNALIGNED, toAt + i * toStride, from.get(JAVA_INT_UNALIGNED, fromAt + i * fromStride));
            }
        } else {
            for (long i = 0; i < runs; i++) {
                MemorySegment.copy(from, fromAt + i * fromStride, to, toAt + i * toStride, runBytes);
            }
        }
    }
}
