package mpi;

import java.lang.reflect.Array;
import java.nio.Buffer;

/** The Java type of the arrays that hold a datatype. A datatype reports its sizes in these. */
enum BaseType {
    BYTE(byte.class, Byte.BYTES),
    BOOLEAN(boolean.class, 1),
    CHAR(char.class, Character.BYTES),
    SHORT(short.class, Short.BYTES),
    INT(int.class, Integer.BYTES),
    LONG(long.class, Long.BYTES),
    FLOAT(float.class, Float.BYTES),
    DOUBLE(double.class, Double.BYTES);

    private final Class<?> primitive;
    private final int bytes;

    BaseType(Class<?> primitive, int bytes) {
        this.primitive = primitive;
        this.bytes = bytes;
    }

    int bytes() {
        return bytes;
    }

    Object newArray(long byteSize) {
        return Array.newInstance(primitive, Math.toIntExact(Math.ceilDiv(byteSize, bytes)));
    }

    /** Checks that an array or buffer can be read as this type. Bytes and direct buffers go with everything. */
    void requireSuits(Object buf) {
        Object array = buf instanceof Buffer buffer ? (buffer.hasArray() ? buffer.array() : null) : buf;
        if (this != BYTE
                && array != null
                && !(array instanceof byte[])
                && array.getClass().componentType() != primitive) {
            throw unsuited(array);
        }
    }

    private Fault unsuited(Object array) {
        return new Fault(
                MPI.ERR_TYPE,
                "a datatype of %s does not describe the elements of %s"
                        .formatted(this, array.getClass().getTypeName()));
    }
}
