package io.tandem.cannon.internal.file;

import io.tandem.cannon.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of number in a {@code .npy} file that can be read, by NumPy's codes. */
enum NpyType {
    BOOL("b1"),
    INT8("i1"),
    INT16("i2"),
    INT32("i4"),
    INT64("i8"),
    UINT8("u1"),
    UINT16("u2"),
    UINT32("u4"),
    UINT64("u8"),
    FLOAT16("f2"),
    FLOAT32("f4"),
    FLOAT64("f8"),
    COMPLEX64("c8"),
    COMPLEX128("c16");

    final String code;
    final int bytes;
    final Field field;

    NpyType(String code) {
        this.code = code;
        bytes = Integer.parseInt(code.substring(1));
        field = code.startsWith("c") ? Field.COMPLEX : Field.REAL;
    }

    static Optional<NpyType> withCode(String code) {
        return Arrays.stream(values()).filter(type -> type.code.equals(code)).findFirst();
    }

    /** Returns one part of the number that starts at byte {@code at}. */
    double read(ByteBuffer data, int at, int part) {
        return switch (this) {
            case BOOL -> data.get(at) == 0 ? 0 : 1;
            case INT8 -> data.get(at);
            case INT16 -> data.getShort(at);
            case INT32 -> data.getInt(at);
            case INT64 -> (double) data.getLong(at);
            case UINT8 -> Byte.toUnsignedInt(data.get(at));
            case UINT16 -> Short.toUnsignedInt(data.getShort(at));
            case UINT32 -> (double) Integer.toUnsignedLong(data.getInt(at));
            case UINT64 -> unsigned(data.getLong(at));
            case FLOAT16 -> Float.float16ToFloat(data.getShort(at));
            case FLOAT32, COMPLEX64 -> data.getFloat(at + part * Float.BYTES);
            case FLOAT64, COMPLEX128 -> data.getDouble(at + part * Double.BYTES);
        };
    }

    /** Both halves are exact, so the sum is rounded once. */
    private static double unsigned(long value) {
        return (double) (value >>> 32) * 0x1p32 + (double) (value & 0xffff_ffffL);
    }
}
