package io.tandem.cannon.internal.kernel;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import io.tandem.ElementType;
import io.tandem.Range;
import io.tandem.cannon.Field;
import io.tandem.cannon.Precision;
import java.lang.foreign.MemorySegment;

/**
 * A row-major matrix in someone else's memory. {@code origin} and {@code stride} count numbers, real or complex. A
 * {@code part} is 0 for a number's real part and 1 for its imaginary part.
 */
public record Block(
        MemorySegment memory, Field field, Precision precision, long origin, long rows, long columns, long stride) {
    /** Returns a block whose rows follow each other from the start of the memory. */
    public static Block dense(MemorySegment memory, Field field, Precision precision, long rows, long columns) {
        return new Block(memory, field, precision, 0, rows, columns, columns);
    }

    public static long byteSize(Field field, Precision precision, long rows, long columns) {
        return Math.multiplyExact(Math.multiplyExact(rows, columns), (long) field.width() * precision.bytes());
    }

    /** Returns the type of one part. */
    public ElementType partType() {
        return precision == Precision.SINGLE ? ElementType.FLOAT : ElementType.DOUBLE;
    }

    public boolean isEmpty() {
        return rows == 0 || columns == 0;
    }

    public Block sliceRows(Range range) {
        return new Block(memory, field, precision, origin + range.start() * stride, range.length(), columns, stride);
    }

    public Block sliceColumns(Range range) {
        return new Block(memory, field, precision, origin + range.start(), rows, range.length(), stride);
    }

    /** Returns where a number starts in the memory, counted in parts. */
    public long indexOf(long row, long column) {
        return (origin + row * stride + column) * field.width();
    }

    /** Returns one part of a number. The imaginary part of a real number is 0. */
    public double get(long row, long column, int part) {
        return part < field.width() ? partAt(indexOf(row, column) + part) : 0;
    }

    /** Sets one of the parts that the field has. */
    public void set(long row, long column, int part, double value) {
        setPartAt(indexOf(row, column) + part, value);
    }

    /** Returns the part at an index of the memory. */
    public double partAt(long index) {
        return precision == Precision.SINGLE
                ? memory.getAtIndex(JAVA_FLOAT, index)
                : memory.getAtIndex(JAVA_DOUBLE, index);
    }

    void setPartAt(long index, double value) {
        if (precision == Precision.SINGLE) {
            memory.setAtIndex(JAVA_FLOAT, index, (float) value);
        } else {
            memory.setAtIndex(JAVA_DOUBLE, index, value);
        }
    }

    void clear() {
        for (long row = 0; row < rows; row++) {
            memory.asSlice(indexOf(row, 0) * precision.bytes(), byteSize(field, precision, 1, columns))
                    .fill((byte) 0);
        }
    }
}
