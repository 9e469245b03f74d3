package io.tandem.internal.data;

import io.tandem.Layout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Turns packed values from one byte order to the other, in place. */
public final class ByteSwap {
    private ByteSwap() {}

    /** Swaps the whole values in {@code packed}, which holds elements of {@code layout}. */
    public static void apply(Layout layout, MemorySegment packed) {
        swap(TypeMap.of(layout).contents().signature(), packed, 0, packed.byteSize());
    }

    private static void swap(TypeSignature signature, MemorySegment packed, long at, long end) {
        switch (signature) {
            case TypeSignature.Values values ->
                swap(ElementTypes.first(values.type()).byteSize(), packed, at, end);
            case TypeSignature.Fields period -> {
                for (int i = 0; at < end; i = (i + 1) % period.fields().size()) {
                    TypeSignature.Field field = period.fields().get(i);
                    swap(field.signature(), packed, at, Math.min(end, at + field.bytes()));
                    at += field.bytes();
                }
            }
        }
    }

    private static void swap(int width, MemorySegment packed, long at, long end) {
        ValueLayout value = switch (width) {
            case Long.BYTES -> ValueLayout.JAVA_LONG_UNALIGNED;
            case Integer.BYTES -> ValueLayout.JAVA_INT_UNALIGNED;
            case Short.BYTES -> ValueLayout.JAVA_SHORT_UNALIGNED;
            default -> ValueLayout.JAVA_BYTE;
        };
        ValueLayout big = value.withOrder(ByteOrder.BIG_ENDIAN);
        ValueLayout little = value.withOrder(ByteOrder.LITTLE_ENDIAN);
        MemorySegment.copy(packed, big, at, packed, little, at, (end - at) / width);
    }
}
