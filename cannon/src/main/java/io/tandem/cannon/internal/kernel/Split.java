package io.tandem.cannon.internal.kernel;

/** A division of a product's result into {@code rows} x {@code columns} rectangles, one for each rank or thread. */
public record Split(int rows, int columns) {
    /**
     * Returns the division into {@code parts} whose rectangles need the least of the factors: each needs its rows of
     * the left one and its columns of the right one. Of two equal divisions, the one with fewer rows is taken.
     */
    public static Split of(int parts, long resultRows, long resultColumns) {
        Split best = new Split(1, parts);
        for (int rows = 2; rows <= parts; rows++) {
            Split split = new Split(rows, parts / rows);
            if (parts % rows == 0 && split.cost(resultRows, resultColumns) < best.cost(resultRows, resultColumns)) {
                best = split;
            }
        }
        return best;
    }

    private double cost(long resultRows, long resultColumns) {
        return (double) resultRows * columns + (double) resultColumns * rows;
    }
}
