package mpi;

import io.tandem.ElementType;
import java.util.List;

/** The element of the arrays that a datatype describes. */
enum Base {
    BYTE(byte[].class, ElementType.BYTE),
    CHAR(char[].class, ElementType.CHAR),
    SHORT(short[].class, ElementType.SHORT),
    BOOLEAN(boolean[].class, ElementType.BOOLEAN),
    INT(int[].class, ElementType.INT),
    LONG(long[].class, ElementType.LONG),
    FLOAT(float[].class, ElementType.FLOAT),
    DOUBLE(double[].class, ElementType.DOUBLE),
    /** Its layouts only pick indices, so any element will do. */
    OBJECT(Object[].class, ElementType.BYTE);

    final Class<?> arrayClass;
    final ElementType element;
    final mpjbuf.Type type = mpjbuf.Type.valueOf(name());

    Base(Class<?> arrayClass, ElementType element) {
        this.arrayClass = arrayClass;
        this.element = element;
    }

    /** Returns {@link #OBJECT} for whatever is not an array of primitives. */
    static Base of(Object array) {
        for (Base base : values()) {
            if (base.arrayClass.isInstance(array)) {
                return base;
            }
        }
        return OBJECT;
    }

    /** Returns what a message of these basic types holds. A {@link Parcel}'s label has two, and bytes have none. */
    static Base ofMessage(List<ElementType> types) {
        return switch (types.size()) {
            case 0 -> BYTE;
            case 1 -> valueOf(types.getFirst().name());
            default -> OBJECT;
        };
    }

    @SuppressWarnings("EnumOrdinal") // All ranks run the same jar.
    static Base ofCode(int code) {
        return values()[code];
    }

    @SuppressWarnings("EnumOrdinal") // All ranks run the same jar.
    int code() {
        return ordinal();
    }

    long bytes(long elements) {
        return elements * element.byteSize();
    }

    Object newArray(int length) {
        return switch (this) {
            case BYTE -> new byte[length];
            case CHAR -> new char[length];
            case SHORT -> new short[length];
            case BOOLEAN -> new boolean[length];
            case INT -> new int[length];
            case LONG -> new long[length];
            case FLOAT -> new float[length];
            case DOUBLE -> new double[length];
            case OBJECT -> new Object[length];
        };
    }
}
