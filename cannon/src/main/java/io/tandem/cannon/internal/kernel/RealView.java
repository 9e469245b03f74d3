package io.tandem.cannon.internal.kernel;

/**
 * A block seen as a real matrix, so that one real tile serves every mix of real and complex factors with no wasted
 * arithmetic. A block of another precision than the tile's is converted on the way.
 */
record RealView<A>(Block block, Form form, Numbers<A> numbers) {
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
    void read(long row, long column, A into, int at, int count) {
        long first = indexOf(row, column);
        if (isCopiedInBulk()) {
            numbers.load(block.memory(), first, into, at, count);
        } else {
            long step = step();
            for (int i = 0; i < count; i++) {
                numbers.set(into, at + i, block.partAt(first + step * i));
            }
        }
        if (form == Form.ROTATION && row % 2 == 1) {
            for (int i = at; i < at + count; i += 2) {
                double x = numbers.get(into, i);
                numbers.set(into, i, -numbers.get(into, i + 1));
                numbers.set(into, i + 1, x);
            }
        }
    }

    void write(long row, long column, A from, int at, int count) {
        long first = indexOf(row, column);
        if (isCopiedInBulk()) {
            numbers.store(from, at, block.memory(), first, count);
        } else {
            long step = step();
            for (int i = 0; i < count; i++) {
                block.setPartAt(first + step * i, numbers.get(from, at + i));
            }
        }
    }

    private boolean isCopiedInBulk() {
        return step() == 1 && block.precision() == numbers.precision;
    }

    private long step() {
        return form == Form.ABOVE ? 2 : 1;
    }

    private long indexOf(long row, long column) {
        return switch (form) {
            case BESIDE -> block.indexOf(row, 0) + column;
            case ABOVE -> block.indexOf(row / 2, column) + row % 2;
            case ROTATION -> block.indexOf(row / 2, 0) + column;
        };
    }
}
