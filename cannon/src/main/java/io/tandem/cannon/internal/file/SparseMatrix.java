package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A matrix as {@code scipy.sparse.save_npz} writes it.
 *
 * @param format {@code csr}, {@code csc}, {@code bsr}, {@code coo} or {@code dia}
 */
record SparseMatrix(String format, Shape shape, String type) implements Listing {
    private static final int MAX_FORMAT_BYTES = 4096;

    static SparseMatrix read(Archive archive) throws IOException {
        // The name is an array of text, which NpyHeader refuses. It follows the line end of its header.
        String text = new String(archive.open("format").readNBytes(MAX_FORMAT_BYTES), ISO_8859_1);
        String format = text.substring(text.lastIndexOf('\n') + 1).replace("\0", "");
        if (!List.of("csr", "csc", "bsr", "coo", "dia").contains(format)) {
            throw new FormatException("holds a sparse matrix of format " + quote(format)
                    + ", which SciPy does not save; name an array as in FILE.npz:NAME");
        }
        MemberValues lengths = new MemberValues(archive, "shape");
        if (lengths.left() != 2) {
            throw new FormatException("holds a sparse array with " + lengths.left() + " axes, not a matrix");
        }
        try {
            Shape shape = Shape.of(lengths.nextIndex(), lengths.nextIndex());
            return new SparseMatrix(format, shape, archive.headerOf("data").type());
        } catch (IllegalArgumentException e) {
            throw new FormatException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public EntryReader reader(Path path) {
        return new Reader(path, this);
    }

    private static final class Reader implements EntryReader {
        private final Path path;
        private final SparseMatrix matrix;
        private @Nullable Archive archive;
        private @Nullable Walk walk;

        Reader(Path path, SparseMatrix matrix) {
            this.path = path;
            this.matrix = matrix;
        }

        @Override
        public void next(Entries batch) throws IOException {
            if (walk == null) {
                archive = new Archive(path);
                if (!read(archive).equals(matrix)) {
                    throw new FormatException("was changed while it was being read");
                }
                walk = matrix.format.equals("dia") ? new Diagonals(archive, matrix.shape) : new Listed(archive, matrix);
            }
            batch.clear();
            while (batch.hasRoom() && walk.hasNext()) {
                walk.addNextTo(batch);
            }
        }

        @Override
        public void close() throws IOException {
            if (archive != null) {
                archive.close();
            }
        }
    }

    /** Goes through the arrays side by side. */
    private sealed interface Walk {
        boolean hasNext() throws IOException;

        void addNextTo(Entries batch) throws IOException;
    }

    /** Each row of the data is a diagonal, by columns. What lies outside the matrix is padding. */
    private static final class Diagonals implements Walk {
        private final Shape shape;
        private final MemberValues data;
        private final MemberValues offsets;
        private long offset;
        private long column;

        Diagonals(Archive archive, Shape shape) throws IOException {
            this.shape = shape;
            data = new MemberValues(archive, "data", 2);
            offsets = new MemberValues(archive, "offsets");
            if (offsets.left() != data.length(0)) {
                throw misfit();
            }
        }

        @Override
        public boolean hasNext() {
            return data.left() > 0;
        }

        @Override
        public void addNextTo(Entries batch) throws IOException {
            offset = column == 0 ? offsets.nextIndex() : offset;
            long row = column - offset;
            if (row >= 0 && row < shape.rows() && column < shape.columns()) {
                data.addNextTo(batch, row, column);
            } else {
                data.skipNumber();
            }
            column = (column + 1) % data.length(1);
        }
    }

    /** Tiles that are listed with their places. Only those of bsr exceed 1 x 1. A line is a column of csc, and otherwise a row. */
    private static final class Listed implements Walk {
        private final Shape shape;
        private final boolean compressed;
        private final boolean byColumns;
        private final MemberValues data;
        private final long height;
        private final long width;

        /** Where each line ends if the format is compressed, and otherwise each tile's line. */
        private final MemberValues lines;

        private final MemberValues places;
        private long line = -1;
        private long lineEnd;
        private long place;
        private long tiles;
        private long inTile;

        Listed(Archive archive, SparseMatrix matrix) throws IOException {
            shape = matrix.shape;
            compressed = !matrix.format.equals("coo");
            byColumns = matrix.format.equals("csc");
            boolean tiled = matrix.format.equals("bsr");
            data = new MemberValues(archive, "data", tiled ? 3 : 1);
            height = tiled ? data.length(1) : 1;
            width = tiled ? data.length(2) : 1;
            if (height == 0 || width == 0) {
                throw misfit();
            }
            lines = new MemberValues(archive, compressed ? "indptr" : "row");
            places = new MemberValues(archive, compressed ? "indices" : "col");
            long lineCount = compressed ? (byColumns ? shape.columns() : shape.rows() / height) + 1 : data.left();
            if (places.left() != data.length(0)
                    || lines.left() != lineCount
                    || (compressed && lines.nextIndex() != 0)) {
                throw misfit();
            }
        }

        @Override
        public boolean hasNext() throws IOException {
            while (compressed && tiles == lineEnd && lines.left() > 0) {
                line++;
                lineEnd = lines.nextIndex();
                if (lineEnd < tiles || lineEnd > data.length(0)) {
                    throw new FormatException("its array 'indptr' falls or passes the end of the data at " + lineEnd);
                }
            }
            return compressed ? tiles < lineEnd : data.left() > 0;
        }

        @Override
        public void addNextTo(Entries batch) throws IOException {
            line = compressed ? line : lines.nextIndex();
            place = inTile == 0 ? places.nextIndex() : place;
            long row = byColumns ? place : line;
            long column = byColumns ? line : place;
            if (row < 0 || row >= shape.rows() / height || column < 0 || column >= shape.columns() / width) {
                throw new FormatException("its entry at (" + row * height + ", " + column * width
                        + ") is outside the matrix of " + shape);
            }
            data.addNextTo(batch, row * height + inTile / width, column * width + inTile % width);
            inTile = (inTile + 1) % (height * width);
            tiles += inTile == 0 ? 1 : 0;
        }
    }

    private static FormatException misfit() {
        return new FormatException("the arrays of its sparse matrix do not fit each other and its shape");
    }
}
