package io.tandem.internal.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** A typed buffer in the other byte order, whose values are swapped as they are packed and unpacked. */
record SwappedMemory(MemorySegment segment, boolean isConfined, ValueLayout storedValue, ValueLayout packedValue)
        implements Memory {
    static SwappedMemory of(MemorySegment segment, boolean isConfined, int valueBytes, ByteOrder order) {
        ValueLayout value = switch (valueBytes) {
            case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
            case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
            default -> ValueLayout.JAVA_LONG_UNALIGNED;
        };
        return new SwappedMemory(segment, isConfined, value.withOrder(order), value);
    }

    @Override
    public long byteSize() {
        return segment.byteSize();
    }

    @Override
    public void move(Direction direction, long at, MemorySegment packed, long packedAt, long length) {
        long valueBytes = packedValue.byteSize();
        long head = Math.min(length, Math.floorMod(-at, valueBytes));
        long values = (length - head) / valueBytes;
        long tailStart = head + values * valueBytes;
        moveBytes(direction, at, packed, packedAt, head);
        if (direction == Direction.PACK) {
            MemorySegment.copy(segment, storedValue, at + head, packed, packedValue, packedAt + head, values);
        } else {
            MemorySegment.copy(packed, packedValue, packedAt + head, segment, storedValue, at + head, values);
        }
        moveBytes(direction, at + tailStart, packed, packedAt + tailStart, length - tailStart);
    }

    /** Moves a part of one value, whose bytes are stored in mirrored places. */
    private void moveBytes(Direction direction, long at, MemorySegment packed, long packedAt, long length) {
        for (long i = 0; i < length; i++) {
            long mirrored = (at + i) ^ (packedValue.byteSize() - 1);
            if (direction == Direction.PACK) {
                packed.set(JAVA_BYTE, packedAt + i, segment.get(JAVA_BYTE, mirrored));
            } else {
                segment.set(JAVA_BYTE, mirrored, packed.get(JAVA_BYTE, packedAt + i));
            }
        }
    }
}
