package io.tandem.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A {@code boolean[]}, which no segment can wrap. Each value packs to one byte, and any byte but zero is true. */
@SuppressWarnings("ArrayRecordComponent") // It is the user's array, and nothing compares or hashes the record.
record BooleanMemory(boolean[] array) implements Memory {
    @Override
    public long byteSize() {
        return array.length;
    }

    @Override
    public @Nullable MemorySegment segment() {
        return null;
    }

    @Override
    public boolean isConfined() {
        return false;
    }

    @Override
    public Object base() {
        return array;
    }

    @Override
    public void move(Direction direction, long at, MemorySegment packed, long packedAt, long length) {
        int first = (int) at;
        int count = (int) length;
        if (direction == Direction.PACK) {
            for (int i = 0; i < count; i++) {
                packed.set(JAVA_BOOLEAN, packedAt + i, array[first + i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                array[first + i] = packed.get(JAVA_BYTE, packedAt + i) != 0;
            }
        }
    }
}
