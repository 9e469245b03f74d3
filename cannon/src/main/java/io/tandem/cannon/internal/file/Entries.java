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

    boolean hasRoom() {
        return count < CAPACITY;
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

    void addTo(Assembly assembly) throws FormatException {
        for (int i = 0; i < 2 * count; i += 2) {
            assembly.add(positions[i], positions[i + 1], values[i], values[i + 1]);
        }
    }
}
