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
 * @param format {@code csr}, {@code csc} or {@code coo}
 */
record SparseMatrix(String format, Shape shape, String type) implements Listing {
    private static final int MAX_FORMAT_BYTES = 4096;

    static SparseMatrix read(Archive archive) throws IOException {
        // The name is an array of text, which NpyHeader refuses. It follows the line end of its header.
        String text = new String(archive.open("format").readNBytes(MAX_FORMAT_BYTES), ISO_8859_1);
        String format = text.substring(text.lastIndexOf('\n') + 1).replace("\0", "");
        if (!List.of("csr", "csc", "coo").contains(format)) {
            throw new FormatException("holds a sparse matrix of format " + quote(format)
                    + ", and only csr, csc and coo are read; convert it with tocsr(), or name an array as in"
                    + " FILE.npz:NAME");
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
                walk = new Walk(archive, matrix);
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

    /** Goes through the arrays side by side. A line is a column of csc, and otherwise a row. */
    private static final class Walk {
        private final Shape shape;
        private final boolean compressed;
        private final boolean byColumns;
        private final MemberValues data;

        /** Where each line ends if the format is compressed, and otherwise each entry's line. */
        private final MemberValues lines;

        private final MemberValues places;
        private long line = -1;
        private long lineEnd;
        private long entries;

        Walk(Archive archive, SparseMatrix matrix) throws IOException {
            shape = matrix.shape;
            compressed = !matrix.format.equals("coo");
            byColumns = matrix.format.equals("csc");
            data = new MemberValues(archive, "data");
            lines = new MemberValues(archive, compressed ? "indptr" : "row");
            places = new MemberValues(archive, compressed ? "indices" : "col");
            long lineCount = compressed ? (byColumns ? shape.columns() : shape.rows()) + 1 : data.left();
            if (places.left() != data.left() || lines.left() != lineCount || (compressed && lines.nextIndex() != 0)) {
                throw new FormatException("the arrays of its sparse matrix do not fit each other and its shape");
            }
        }

        boolean hasNext() throws IOException {
            while (compressed && entries == lineEnd && lines.left() > 0) {
                line++;
                lineEnd = lines.nextIndex();
                if (lineEnd < entries || lineEnd - entries > data.left()) {
                    throw new FormatException("its array 'indptr' falls or passes the end of the data at " + lineEnd);
                }
            }
            return compressed ? entries < lineEnd : data.left() > 0;
        }

        void addNextTo(Entries batch) throws IOException {
            line = compressed ? line : lines.nextIndex();
            long place = places.nextIndex();
            long row = byColumns ? place : line;
            long column = byColumns ? line : place;
            if (row < 0 || row >= shape.rows() || column < 0 || column >= shape.columns()) {
                throw new FormatException(
                        "its entry at (" + row + ", " + column + ") is outside the matrix of " + shape);
            }
            data.addNextTo(batch, row, column);
            entries++;
        }
    }
}
