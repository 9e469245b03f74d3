package io.tandem.cannon.internal.file;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.tandem.cannon.internal.file.MarketHeader.Symmetry;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Builds one rank's share, which starts as zeros, from a file's entries and their mirror images. */
final class Assembly implements AutoCloseable {
    private static final double FIRST_INEXACT = 0x1p53;

    private final Share share;
    private final boolean integers;
    private final boolean bools;
    private final Symmetry symmetry;
    private final Arena arena = Arena.ofConfined();

    /** A bit for each position of the share that the file has given itself. Only a symmetry needs them. */
    private final MemorySegment listed;

    Assembly(Share share, Listing header) {
        this.share = share;
        this.symmetry = header.symmetry();
        this.integers = header.integers();
        this.bools = header.type().equals("b1");
        long positions = share.rows().length() * share.columns().length();
        listed = arena.allocate(symmetry == Symmetry.GENERAL ? 0 : Math.ceilDiv(positions, Byte.SIZE));
    }

    /** Takes an entry as the file gives it, counted from 0. A position that is given twice gets the sum, as in SciPy. */
    void add(long down, long across, double real, double imaginary) throws FormatException {
        boolean transposed = share.shape().mode() == 0;
        long row = transposed ? across : down;
        long column = transposed ? down : across;
        boolean mirrored = symmetry != Symmetry.GENERAL && row != column;
        if (share.holds(row, column)) {
            double before = share.get(row, column, 0);
            if (bools && before != 0) {
                // SciPy's sum of bools is their "or".
                return;
            }
            if (integers
                    && before != 0
                    && Math.max(Math.abs(before + real), Math.max(Math.abs(before), Math.abs(real))) >= FIRST_INEXACT) {
                throw new FormatException("the entries at row " + (down + 1) + ", column " + (across + 1)
                        + " reach 2^53 as they are summed, where float64 rounds integers; list that position once");
            }
            addToShare(row, column, real, imaginary);
            if (mirrored) {
                markListed(position(row, column));
            }
        }
        long mirrorRow = column;
        long mirrorColumn = row;
        if (mirrored && share.holds(mirrorRow, mirrorColumn)) {
            if (isListed(position(mirrorRow, mirrorColumn))) {
                throw bothTriangles(down + 1, across + 1);
            }
            addToShare(mirrorRow, mirrorColumn, symmetry.realSign * real, symmetry.imaginarySign * imaginary);
        }
    }

    private void addToShare(long row, long column, double real, double imaginary) {
        for (int part = 0; part < share.block().field().width(); part++) {
            share.add(row, column, part, part == 0 ? real : imaginary);
        }
    }

    private long position(long row, long column) {
        return (row - share.rows().start()) * share.columns().length()
                + (column - share.columns().start());
    }

    private void markListed(long position) {
        long at = position / Byte.SIZE;
        listed.set(JAVA_BYTE, at, (byte) (listed.get(JAVA_BYTE, at) | (1 << (position % Byte.SIZE))));
    }

    private boolean isListed(long position) {
        return (listed.get(JAVA_BYTE, position / Byte.SIZE) & (1 << (position % Byte.SIZE))) != 0;
    }

    private static FormatException bothTriangles(long row, long column) {
        return new FormatException("the entry at row " + row + ", column " + column + " repeats the one at row "
                + column
                + ", column " + row + ", which the banner's symmetry already mirrors; list one triangle, or write"
                + " 'general' in the banner");
    }

    @Override
    public void close() {
        arena.close();
    }
}
