package mpi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Describes a record that lies in a byte buffer. A subclass adds its fields in order and keeps their offsets, and its
 * {@link Data} reads and writes them. Fields lie end to end, unless {@link #setOffset} leaves a gap.
 *
 * {@snippet :
 * class Particle extends Struct {
 *     final int mass = addDouble();
 *
 *     protected Data newData() {
 *         return new Data();
 *     }
 *
 *     class Data extends Struct.Data {
 *         double getMass() {
 *             return getDouble(mass);
 *         }
 *     }
 * }
 * }
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // Open MPI's signatures.
public abstract class Struct {
    private record Member(Datatype type, int offset, int length) {}

    private final List<Member> members = new ArrayList<>();
    private int nextOffset;
    private @Nullable Datatype datatype;

    public Struct() {}

    /** Returns a new, unattached object of the subclass's own {@link Data}. */
    protected abstract Data newData();

    /** Returns the record's datatype, committed. No field can be added afterwards. */
    public final synchronized Datatype getType() throws MPIException {
        if (datatype == null) {
            datatype = Datatype.createStruct(
                    members.stream().mapToInt(Member::length).toArray(),
                    members.stream().mapToInt(Member::offset).toArray(),
                    members.stream().map(Member::type).toArray(Datatype[]::new));
            datatype.commit();
        }
        return datatype;
    }

    /** Returns the bytes from one record to the next. */
    public final int getExtent() throws MPIException {
        return extentBytes(getType());
    }

    /** Returns a view of the buffer's first record. */
    public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
        return getData(buffer, 0);
    }

    /** Returns a view of one of the buffer's records. */
    public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
        return dataAt(buffer, Math.multiplyExact(index, getExtent()));
    }

    /** Returns a view of the array's first record. */
    public final <T extends Data> T getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    /** Returns a view of one of the array's records. */
    public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
        return getData(MPI.slice(array, 0), index);
    }

    /** Puts the next field at this byte, which must not lie within the earlier ones. */
    public final Struct setOffset(int offset) {
        requireUnfinished();
        if (offset < nextOffset) {
            throw new IllegalArgumentException(
                    "offset %d lies within the fields so far, which end at %d".formatted(offset, nextOffset));
        }
        nextOffset = offset;
        return this;
    }

    /** Adds a byte and returns its offset. */
    public final int addByte() {
        return addByte(1);
    }

    /** Adds an array of bytes and returns its offset. */
    public final int addByte(int length) {
        return add(MPI.BYTE, Byte.BYTES, length);
    }

    /** Adds a char and returns its offset. */
    public final int addChar() {
        return addChar(1);
    }

    /** Adds an array of chars and returns its offset. */
    public final int addChar(int length) {
        return add(MPI.CHAR, Character.BYTES, length);
    }

    /** Adds a short and returns its offset. */
    public final int addShort() {
        return addShort(1);
    }

    /** Adds an array of shorts and returns its offset. */
    public final int addShort(int length) {
        return add(MPI.SHORT, Short.BYTES, length);
    }

    /** Adds an int and returns its offset. */
    public final int addInt() {
        return addInt(1);
    }

    /** Adds an array of ints and returns its offset. */
    public final int addInt(int length) {
        return add(MPI.INT, Integer.BYTES, length);
    }

    /** Adds a long and returns its offset. */
    public final int addLong() {
        return addLong(1);
    }

    /** Adds an array of longs and returns its offset. */
    public final int addLong(int length) {
        return add(MPI.LONG, Long.BYTES, length);
    }

    /** Adds a float and returns its offset. */
    public final int addFloat() {
        return addFloat(1);
    }

    /** Adds an array of floats and returns its offset. */
    public final int addFloat(int length) {
        return add(MPI.FLOAT, Float.BYTES, length);
    }

    /** Adds a double and returns its offset. */
    public final int addDouble() {
        return addDouble(1);
    }

    /** Adds an array of doubles and returns its offset. */
    public final int addDouble(int length) {
        return add(MPI.DOUBLE, Double.BYTES, length);
    }

    /** Adds a nested record and returns its offset. */
    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    /** Adds an array of nested records and returns its offset. */
    public final int addStruct(Struct struct, int length) throws MPIException {
        return addData(struct.getType(), length);
    }

    /** Adds an element of any datatype and returns its offset. */
    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    /** Adds an array of any datatype and returns its offset. */
    public final int addData(Datatype type, int length) throws MPIException {
        return add(type, extentBytes(type), length);
    }

    private int add(Datatype type, int extentBytes, int length) {
        requireUnfinished();
        int offset = nextOffset;
        nextOffset = Math.addExact(offset, Math.multiplyExact(extentBytes, length));
        members.add(new Member(type, offset, length));
        return offset;
    }

    private synchronized void requireUnfinished() {
        if (datatype != null) {
            throw new IllegalStateException("the struct is in use, so its fields can no longer change");
        }
    }

    private synchronized int finishedExtent() {
        return extentBytes(Objects.requireNonNull(datatype, "the struct was not added with addStruct"));
    }

    @SuppressWarnings("unchecked") // The caller names the class that its own newData makes.
    private <T extends Data> T dataAt(ByteBuffer buffer, int start) {
        Data data = newData();
        data.buffer = buffer;
        data.start = start;
        return (T) data;
    }

    private static int extentBytes(Datatype type) {
        return Math.toIntExact(type.layout().extent());
    }

    /** A view of one record. A {@code field} is an offset that an {@code add} returned; an index counts its elements. */
    public abstract class Data {
        @SuppressWarnings("NullAway.Init") // Subclasses have no constructor to pass it to.
        private ByteBuffer buffer;

        private int start;

        public Data() {}

        /** Returns a buffer that starts at this record. */
        public final ByteBuffer getBuffer() {
            return bufferAt(0);
        }

        /** Returns a buffer that starts at a field that {@link #addData} added. */
        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return bufferAt(field);
        }

        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return bufferAt(field + index * extentBytes(type));
        }

        /** Returns a view of a nested record. */
        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field, int index) {
            Struct nested = struct;
            return nested.dataAt(buffer, start + field + index * nested.finishedExtent());
        }

        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        protected final byte getByte(int field, int index) {
            return buffer.get(start + field + index);
        }

        protected final void putByte(int field, byte v) {
            putByte(field, 0, v);
        }

        protected final void putByte(int field, int index, byte v) {
            buffer.put(start + field + index, v);
        }

        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        protected final char getChar(int field, int index) {
            return buffer.getChar(start + field + index * Character.BYTES);
        }

        protected final void putChar(int field, char v) {
            putChar(field, 0, v);
        }

        protected final void putChar(int field, int index, char v) {
            buffer.putChar(start + field + index * Character.BYTES, v);
        }

        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        protected final short getShort(int field, int index) {
            return buffer.getShort(start + field + index * Short.BYTES);
        }

        protected final void putShort(int field, short v) {
            putShort(field, 0, v);
        }

        protected final void putShort(int field, int index, short v) {
            buffer.putShort(start + field + index * Short.BYTES, v);
        }

        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        protected final int getInt(int field, int index) {
            return buffer.getInt(start + field + index * Integer.BYTES);
        }

        protected final void putInt(int field, int v) {
            putInt(field, 0, v);
        }

        protected final void putInt(int field, int index, int v) {
            buffer.putInt(start + field + index * Integer.BYTES, v);
        }

        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        protected final long getLong(int field, int index) {
            return buffer.getLong(start + field + index * Long.BYTES);
        }

        protected final void putLong(int field, long v) {
            putLong(field, 0, v);
        }

        protected final void putLong(int field, int index, long v) {
            buffer.putLong(start + field + index * Long.BYTES, v);
        }

        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        protected final float getFloat(int field, int index) {
            return buffer.getFloat(start + field + index * Float.BYTES);
        }

        protected final void putFloat(int field, float v) {
            putFloat(field, 0, v);
        }

        protected final void putFloat(int field, int index, float v) {
            buffer.putFloat(start + field + index * Float.BYTES, v);
        }

        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        protected final double getDouble(int field, int index) {
            return buffer.getDouble(start + field + index * Double.BYTES);
        }

        protected final void putDouble(int field, double v) {
            putDouble(field, 0, v);
        }

        protected final void putDouble(int field, int index, double v) {
            buffer.putDouble(start + field + index * Double.BYTES, v);
        }

        private ByteBuffer bufferAt(int offset) {
            return start + offset == 0 ? buffer : MPI.slice(buffer, start + offset);
        }
    }
}
