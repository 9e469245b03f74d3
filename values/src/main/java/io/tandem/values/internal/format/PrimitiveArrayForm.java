package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Array;
import java.util.Objects;

/** A small array is copied into the body. A large one travels beside it, as a span. */
final class PrimitiveArrayForm extends Form {
    /** From here on, a message of its own costs less than encoding the elements. */
    private static final int LARGE_BYTES = 8192;

    private final Scalar element;

    PrimitiveArrayForm(Class<?> type) {
        super(type, Identity.LATE);
        element = Objects.requireNonNull(Scalar.of(type.componentType()));
    }

    @Override
    void write(Encoder encoder, Object value) {
        Output output = encoder.output;
        int length = Array.getLength(value);
        boolean large = length >= LARGE_BYTES / element.bytes;
        output.writeBoolean(large);
        if (large) {
            encoder.attach(value);
            return;
        }
        output.writeVarInt(length, true);
        switch (element) {
            case BOOLEAN -> output.writeBooleans((boolean[]) value, 0, length);
            case CHAR -> output.writeChars((char[]) value, 0, length);
            case SHORT -> output.writeShorts((short[]) value, 0, length);
            case INT -> output.writeInts((int[]) value, 0, length);
            case LONG -> output.writeLongs((long[]) value, 0, length);
            case FLOAT -> output.writeFloats((float[]) value, 0, length);
            case DOUBLE -> output.writeDoubles((double[]) value, 0, length);
            default -> output.writeBytes((byte[]) value);
        }
    }

    @Override
    Object read(Decoder decoder, int id) {
        Input input = decoder.input;
        if (input.readBoolean()) {
            return decoder.nextAttached(type);
        }
        int length = decoder.readCount();
        return switch (element) {
            case BOOLEAN -> input.readBooleans(length);
            case CHAR -> input.readChars(length);
            case SHORT -> input.readShorts(length);
            case INT -> input.readInts(length);
            case LONG -> input.readLongs(length);
            case FLOAT -> input.readFloats(length);
            case DOUBLE -> input.readDoubles(length);
            default -> input.readBytes(length);
        };
    }
}
