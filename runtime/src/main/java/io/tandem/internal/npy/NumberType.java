package io.tandem.internal.npy;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.tandem.ElementType;
import io.tandem.Layout;
import io.tandem.Span;
import io.tandem.internal.data.ByteSwap;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of number in a {@code .npy} file, by NumPy's names and codes, and the conversions between them. */
enum NumberType {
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
    private final char kind;

    NumberType(String code) {
        this.code = code;
        bytes = Integer.parseInt(code.substring(1));
        kind = code.charAt(0);
    }

    static Optional<NumberType> withCode(String code) {
        return Arrays.stream(values()).filter(type -> type.code.equals(code)).findFirst();
    }

    static NumberType of(Span span) {
        ElementType type = span.layout()
                .elementType()
                .orElseThrow(() -> new IllegalArgumentException(span + " holds values of several types"));
        return switch (type) {
            case BOOLEAN -> BOOL;
            case BYTE -> INT8;
            case UNSIGNED_BYTE -> UINT8;
            case SHORT -> INT16;
            case CHAR -> UINT16;
            case INT -> INT32;
            case LONG -> INT64;
            case FLOAT -> FLOAT32;
            case DOUBLE -> FLOAT64;
            case FLOAT_COMPLEX -> COMPLEX64;
            case DOUBLE_COMPLEX -> COMPLEX128;
            default -> throw new IllegalArgumentException(".npy has no type for pairs such as " + type);
        };
    }

    /** Returns whether these numbers may be read as the other type: each kind as its own or a wider one. */
    boolean convertsTo(NumberType other) {
        return level() <= other.level();
    }

    void swapBytes(MemorySegment numbers) {
        ElementType part = switch (kind == 'c' ? bytes / 2 : bytes) {
            case Long.BYTES -> ElementType.LONG;
            case Integer.BYTES -> ElementType.INT;
            case Short.BYTES -> ElementType.SHORT;
            default -> ElementType.BYTE;
        };
        ByteSwap.apply(Layout.of(part), numbers);
    }

    /** Converts {@code count} numbers in native order to a type that a span can have. */
    void convert(MemorySegment from, NumberType type, MemorySegment to, long count) throws IOException {
        int parts = type.kind == 'c' ? 2 : 1;
        for (long i = 0; i < count; i++) {
            for (int part = 0; part < parts; part++) {
                switch (type) {
                    case FLOAT64, COMPLEX128 -> to.setAtIndex(JAVA_DOUBLE, i * parts + part, real(from, i, part));
                    case FLOAT32, COMPLEX64 -> to.setAtIndex(JAVA_FLOAT, i * parts + part, (float) real(from, i, part));
                    case INT64 -> to.setAtIndex(JAVA_LONG, i, fitting(from, i, type));
                    case INT32 -> to.setAtIndex(JAVA_INT, i, (int) fitting(from, i, type));
                    case INT16, UINT16 -> to.setAtIndex(JAVA_SHORT, i, (short) fitting(from, i, type));
                    default -> to.setAtIndex(JAVA_BYTE, i, (byte) fitting(from, i, type));
                }
            }
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private int level() {
        return "bifc".indexOf(kind == 'u' ? 'i' : kind);
    }

    private double real(MemorySegment numbers, long i, int part) {
        if (part > 0 && kind != 'c') {
            return 0;
        }
        return switch (this) {
            case FLOAT16 -> Float.float16ToFloat(numbers.getAtIndex(JAVA_SHORT, i));
            case FLOAT32 -> numbers.getAtIndex(JAVA_FLOAT, i);
            case FLOAT64 -> numbers.getAtIndex(JAVA_DOUBLE, i);
            case COMPLEX64 -> numbers.getAtIndex(JAVA_FLOAT, 2 * i + part);
            case COMPLEX128 -> numbers.getAtIndex(JAVA_DOUBLE, 2 * i + part);
            case UINT64 -> unsigned(whole(numbers, i));
            default -> (double) whole(numbers, i);
        };
    }

    private long whole(MemorySegment numbers, long i) {
        return switch (this) {
            case BOOL -> numbers.getAtIndex(JAVA_BYTE, i) == 0 ? 0 : 1;
            case INT8 -> numbers.getAtIndex(JAVA_BYTE, i);
            case INT16 -> numbers.getAtIndex(JAVA_SHORT, i);
            case INT32 -> numbers.getAtIndex(JAVA_INT, i);
            case UINT8 -> Byte.toUnsignedLong(numbers.getAtIndex(JAVA_BYTE, i));
            case UINT16 -> Short.toUnsignedLong(numbers.getAtIndex(JAVA_SHORT, i));
            case UINT32 -> Integer.toUnsignedLong(numbers.getAtIndex(JAVA_INT, i));
            default -> numbers.getAtIndex(JAVA_LONG, i);
        };
    }

    private long fitting(MemorySegment numbers, long i, NumberType type) throws IOException {
        long value = whole(numbers, i);
        int spare = Long.SIZE - Byte.SIZE * type.bytes;
        long kept = type.kind == 'u' ? (value << spare) >>> spare : (value << spare) >> spare;
        if (kept != value || (this == UINT64 && value < 0)) {
            String text = this == UINT64 ? Long.toUnsignedString(value) : Long.toString(value);
            throw new IOException("holds the " + this + " " + text + ", which does not fit the span's " + type);
        }
        return value;
    }

    /** Both halves are exact, so the sum is rounded once. */
    private static double unsigned(long value) {
        return (double) (value >>> 32) * 0x1p32 + (double) (value & 0xffff_ffffL);
    }
}
