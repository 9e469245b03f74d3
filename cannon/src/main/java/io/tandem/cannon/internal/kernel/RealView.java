package io.tandem.cannon.internal.kernel;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;

/**
 * A block seen as a real matrix, so that one real tile serves every mix of real and complex factors with no wasted
 * arithmetic.
 */
record RealView(Block block, Form form) {
    /** How a complex number x + iy appears. */
    enum Form {
        /** As it lies in memory: x beside y. A real number appears as itself. */
        BESIDE,
        /** x above y. */
        ABOVE,
        /** As the matrix that multiplies by it from the right: (x, y) above (-y, x). It is only read. */
        ROTATION
    }

    long rows() {
        return form == Form.BESIDE ? block.rows() : 2 * block.rows();
    }

    long columns() {
        return form == Form.ABOVE
                ? block.columns()
                : block.columns() * block.field().width();
    }

    /** Copies a piece of a row into an array. The piece must not cut a rotation in two. */
    void read(long row, long column, double[] into, int at, int count) {
        long first = indexOf(row, column);
        if (form == Form.ABOVE) {
            for (int i = 0; i < count; i++) {
                into[at + i] = block.memory().getAtIndex(JAVA_DOUBLE, first + 2L * i);
            }
            return;
        }
        MemorySegment.copy(block.memory(), JAVA_DOUBLE, first * Double.BYTES, into, at, count);
        if (form == Form.ROTATION && row % 2 == 1) {
            for (int i = at; i < at + count; i += 2) {
                double x = into[i];
                into[i] = -into[i + 1];
                into[i + 1] = x;
            }
        }
    }

    void write(long row, long column, double[] from, int at, int count) {
        long first = indexOf(row, column);
        if (form == Form.ABOVE) {
            for (int i = 0; i < count; i++) {
                block.memory().setAtIndex(JAVA_DOUBLE, first + 2L * i, from[at + i]);
            }
        } else {
            MemorySegment.copy(from, at, block.memory(), JAVA_DOUBLE, first * Double.BYTES, count);
        }
    }

    private long indexOf(long row, long column) {
        return switch (form) {
            case BESIDE -> block.indexOf(row, 0) + column;
            case ABOVE -> block.indexOf(row / 2, column) + row % 2;
            case ROTATION -> block.indexOf(row / 2, 0) + column;
        };
    }
}
