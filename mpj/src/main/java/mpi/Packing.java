package mpi;

import io.tandem.Span;
import java.nio.ByteBuffer;
import mpjbuf.Buffer;

/** Packed primitives are what a message of them carries. Packed objects are their serialised size and then that data. */
final class Packing {
    private Packing() {}

    static int pack(Slice data, byte[] into, int position) {
        return store(packed(data), into, position);
    }

    static int pack(Slice data, Buffer into, int position) {
        Span packed = packed(data);
        into.setSize(Math.toIntExact(Calls.notNegative(position, "the position") + packed.byteSize()));
        return store(packed, into.array(), position);
    }

    static int unpack(byte[] from, int size, int position, Slice into) {
        if (!into.holdsObjects()) {
            int end = end(position, into.bytes(), size);
            into.fill(Span.of(from, position, end - position));
            return end;
        }
        int start = end(position, Integer.BYTES, size);
        int length = ByteBuffer.wrap(from).getInt(position);
        int end = end(start, length, size);
        into.fill(Serial.read(from, start, length, into.elements()));
        return end;
    }

    private static Span packed(Slice data) {
        if (!data.holdsObjects()) {
            return data.span();
        }
        byte[] bytes = Serial.write(data.objects());
        return Span.of(ByteBuffer.allocate(Integer.BYTES + bytes.length)
                .putInt(bytes.length)
                .put(bytes)
                .array());
    }

    private static int store(Span packed, byte[] into, int position) {
        int end = end(position, packed.byteSize(), into.length);
        packed.copyTo(Span.of(into, position, end - position));
        return end;
    }

    private static int end(int position, long bytes, int size) {
        if (position < 0 || bytes < 0 || position + bytes > size) {
            throw new IllegalArgumentException(
                    "%d bytes at position %d do not fit a buffer of %d".formatted(bytes, position, size));
        }
        return (int) (position + bytes);
    }
}
