package io.tandem.cannon.internal.file;

import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A matrix as rows of text. It has no header, so its shape takes a pass through the whole file. */
record CsvTable(Shape shape, String type) implements Listing {
    static CsvTable scan(Path path) throws IOException {
        try (CsvRows rows = new CsvRows(path)) {
            long height = 0;
            int width = 0;
            boolean complex = false;
            for (List<String> row = rows.next(); !row.isEmpty(); row = rows.next()) {
                height++;
                width = row.size();
                complex = complex || row.stream().anyMatch(CsvNumbers::isComplex);
            }
            if (height == 0) {
                throw new FormatException("holds no numbers, only comments or blank lines");
            }
            return new CsvTable(Shape.of(height, width), complex ? "c16" : "f8");
        }
    }

    @Override
    public EntryReader reader(Path path) {
        return new Reader(path, this);
    }

    private static final class Reader implements EntryReader {
        private final Path path;
        private final Shape shape;
        private final CsvNumbers numbers = new CsvNumbers();
        private @Nullable CsvRows rows;
        private List<String> cells = List.of();
        private long row = -1;
        private int column;

        Reader(Path path, CsvTable table) {
            this.path = path;
            shape = table.shape;
        }

        @Override
        public void next(Entries batch) throws IOException {
            if (rows == null) {
                rows = new CsvRows(path);
            }
            batch.clear();
            while (batch.hasRoom() && (column < cells.size() || nextRow(rows))) {
                numbers.add(cells.get(column), rows.lines(), batch, row, column);
                column++;
            }
            if (batch.isEmpty()) {
                numbers.requireNoDoubt();
            }
        }

        private boolean nextRow(CsvRows rows) throws IOException {
            cells = rows.next();
            column = 0;
            row += cells.isEmpty() ? 0 : 1;
            if (cells.isEmpty() ? row + 1 != shape.rows() : (row == shape.rows() || cells.size() != shape.columns())) {
                throw new FormatException("was changed while it was being read");
            }
            return !cells.isEmpty();
        }

        @Override
        public void close() throws IOException {
            if (rows != null) {
                rows.close();
            }
        }
    }
}
