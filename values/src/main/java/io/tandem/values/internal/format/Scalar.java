package io.tandem.values.internal.format;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** The primitives, boxed or not, and strings. */
enum Scalar {
    BOOLEAN(boolean.class, Boolean.class, 1),
    BYTE(byte.class, Byte.class, 1),
    CHAR(char.class, Character.class, 2),
    SHORT(short.class, Short.class, 2),
    INT(int.class, Integer.class, 4),
    LONG(long.class, Long.class, 8),
    FLOAT(float.class, Float.class, 4),
    DOUBLE(double.class, Double.class, 8),
    STRING(String.class, String.class, 0);

    private final Class<?> plain;
    private final Class<?> boxed;
    final int bytes;

    Scalar(Class<?> plain, Class<?> boxed, int bytes) {
        this.plain = plain;
        this.boxed = boxed;
        this.bytes = bytes;
    }

    static @Nullable Scalar of(Class<?> type) {
        for (Scalar scalar : values()) {
            if (type == scalar.plain || type == scalar.boxed) {
                return scalar;
            }
        }
        return null;
    }

    void write(Output output, Object value) {
        switch (this) {
            case BOOLEAN -> output.writeBoolean((Boolean) value);
            case BYTE -> output.writeByte((Byte) value);
            case CHAR -> output.writeChar((Character) value);
            case SHORT -> output.writeShort((Short) value);
            case INT -> output.writeVarInt((Integer) value, false);
            case LONG -> output.writeVarLong((Long) value, false);
            case FLOAT -> output.writeFloat((Float) value);
            case DOUBLE -> output.writeDouble((Double) value);
            case STRING -> Strings.write(output, (String) value);
        }
    }

    Object read(Input input) {
        return switch (this) {
            case BOOLEAN -> input.readBoolean();
            case BYTE -> input.readByte();
            case CHAR -> input.readChar();
            case SHORT -> input.readShort();
            case INT -> input.readVarInt(false);
            case LONG -> input.readVarLong(false);
            case FLOAT -> input.readFloat();
            case DOUBLE -> input.readDouble();
            case STRING -> Strings.read(input);
        };
    }
}
