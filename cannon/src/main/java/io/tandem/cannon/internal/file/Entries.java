package io.tandem.cannon.internal.file;

import io.tandem.Communicator;
import io.tandem.Span;

/** A batch of a matrix's entries, on their way from the rank that parsed them to the ranks that own them. */
final class Entries {
    private static final int CAPACITY = 1 << 15;

    private final long[] positions = new long[2 * CAPACITY];
    private final double[] values = new double[2 * CAPACITY];
    private int count;

    void clear() {
        count = 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Returns whether an entry and its mirror image still fit. */
    boolean hasRoom() {
        return count + 2 <= CAPACITY;
    }

    void add(long row, long column, double real, double imaginary) {
        positions[2 * count] = row;
        positions[2 * count + 1] = column;
        values[2 * count] = real;
        values[2 * count + 1] = imaginary;
        count++;
    }

    void broadcast(Communicator ranks) {
        int[] size = {count};
        ranks.broadcast(Span.of(size), 0);
        count = size[0];
        ranks.broadcast(Span.of(positions, 0, 2 * count), 0);
        ranks.broadcast(Span.of(values, 0, 2 * count), 0);
    }

    /** Adds the entries that the share holds to it, so a position that is given twice gets the sum, as in SciPy. */
    void addTo(Share share) {
        int mode = share.shape().mode();
        for (int i = 0; i < 2 * count; i += 2) {
            long row = positions[i + 1 - mode];
            long column = positions[i + mode];
            if (share.holds(row, column)) {
                for (int part = 0; part < share.block().field().width(); part++) {
                    share.add(row, column, part, values[i + part]);
                }
            }
        }
    }
}
