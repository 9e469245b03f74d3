package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import io.tandem.ElementType;
import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.Span;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The numbers of an archive's array, one after another. */
final class MemberValues {
    private static final int PIECE_LENGTH = 1 << 14;

    private final InputStream in;
    private final NpyHeader header;
    private final long[] indices = new long[PIECE_LENGTH];
    private final double[] parts = new double[2 * PIECE_LENGTH];
    private final long total;
    private long taken;

    MemberValues(Archive archive, String name) throws IOException {
        this(archive, name, 1);
    }

    MemberValues(Archive archive, String name, int axes) throws IOException {
        in = archive.open(name);
        header = NpyHeader.read(in, Long.MAX_VALUE);
        if (header.lengths().size() != axes) {
            throw new FormatException(
                    "its array " + quote(name) + " has " + header.lengths().size() + " axes, not " + axes);
        }
        if (axes > 1 && header.fortranOrder()) {
            throw new FormatException(
                    "its array " + quote(name) + " is in Fortran order; convert the matrix with tocsr()");
        }
        total = header.lengths().stream().reduce(1L, (a, b) -> a * b);
    }

    long length(int axis) {
        return header.lengths().get(axis);
    }

    long left() {
        return total - taken;
    }

    long nextIndex() throws IOException {
        if (taken % PIECE_LENGTH == 0) {
            readPiece(Span.of(indices));
        }
        return indices[(int) (taken++ % PIECE_LENGTH)];
    }

    void addNextTo(Entries batch, long row, long column) throws IOException {
        int at = nextNumber();
        batch.add(row, column, parts[at], parts[at + 1]);
    }

    void skipNumber() throws IOException {
        var _ = nextNumber();
    }

    /** Returns its place in {@link #parts}. */
    private int nextNumber() throws IOException {
        if (taken % PIECE_LENGTH == 0) {
            readPiece(Span.of(parts).as(ElementType.DOUBLE_COMPLEX));
        }
        return 2 * (int) (taken++ % PIECE_LENGTH);
    }

    private void readPiece(Span into) throws IOException {
        long count = Math.min(PIECE_LENGTH, left());
        NpyHeader piece = new NpyHeader(List.of(count), header.type(), header.byteOrder(), false, 0);
        Npy.readAlone(in, piece, List.of(new Npy.Block(new long[1], piece.shape(), into.slice(0, count))));
    }
}
