package mpi;

import java.lang.reflect.Array;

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

    /** Returns whether an array's elements can be read as this type. Bytes go with everything, both ways. */
    boolean suits(Object array) {
        return this == BYTE || array instanceof byte[] || array.getClass().componentType() == primitive;
    }
}
