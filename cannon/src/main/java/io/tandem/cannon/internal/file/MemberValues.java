package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import io.tandem.ElementType;
import io.tandem.Npy;
import io.tandem.NpyHeader;
import io.tandem.Span;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The numbers of an archive's one-dimensional array, one after another. */
final class MemberValues {
    private static final int PIECE_LENGTH = 1 << 14;

    private final InputStream in;
    private final NpyHeader header;
    private final long[] indices = new long[PIECE_LENGTH];
    private final double[] parts = new double[2 * PIECE_LENGTH];
    private long taken;

    MemberValues(Archive archive, String name) throws IOException {
        in = archive.open(name);
        header = NpyHeader.read(in, Long.MAX_VALUE);
        if (header.lengths().size() != 1) {
            throw new FormatException(
                    "its array " + quote(name) + " has " + header.lengths().size() + " axes, not 1");
        }
    }

    long left() {
        return header.lengths().getFirst() - taken;
    }

    long nextIndex() throws IOException {
        if (taken % PIECE_LENGTH == 0) {
            readPiece(Span.of(indices));
        }
        return indices[(int) (taken++ % PIECE_LENGTH)];
    }

    void addNextTo(Entries batch, long row, long column) throws IOException {
        if (taken % PIECE_LENGTH == 0) {
            readPiece(Span.of(parts).as(ElementType.DOUBLE_COMPLEX));
        }
        int at = 2 * (int) (taken++ % PIECE_LENGTH);
        batch.add(row, column, parts[at], parts[at + 1]);
    }

    private void readPiece(Span into) throws IOException {
        long count = Math.min(PIECE_LENGTH, left());
        NpyHeader piece = new NpyHeader(List.of(count), header.type(), header.byteOrder(), false, 0);
        Npy.readAlone(in, piece, List.of(new Npy.Block(new long[1], piece.shape(), into.slice(0, count))));
    }
}
