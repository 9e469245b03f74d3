package io.tandem.cannon.internal.file;

import io.tandem.cannon.internal.file.MarketHeader.Symmetry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a Matrix Market file's entries, a batch at a time. It opens the file when the first batch is asked for. */
final class MarketReader implements EntryReader {
    private final Path path;
    private final MarketHeader header;
    private @Nullable Lines opened;
    private long entriesRead;
    private long row;
    private long column;

    MarketReader(Path path, MarketHeader header) {
        this.path = path;
        this.header = header;
        row = header.symmetry().firstRow(0) - 1;
    }

    @Override
    public void next(Entries batch) throws IOException {
        Lines lines = lines();
        batch.clear();
        for (; entriesRead < header.entries() && batch.hasRoom(); entriesRead++) {
            readEntry(lines, batch);
        }
        if (batch.isEmpty() && !lines.next().isEmpty()) {
            throw lines.error("there are more entries than the " + header.entries() + " that the size line promises");
        }
    }

    private Lines lines() throws IOException {
        if (opened == null) {
            opened = new Lines(path);
            if (!MarketHeader.read(opened, Long.MAX_VALUE).equals(header)) {
                throw new FormatException("was changed while it was being read");
            }
        }
        return opened;
    }

    private void readEntry(Lines lines, Entries batch) throws IOException {
        List<String> words = lines.next();
        if (words.isEmpty()) {
            throw new FormatException(
                    "is truncated: it ends after " + entriesRead + " of its " + header.entries() + " entries");
        }
        lines.requireWhole(words.getLast());
        int firstValue = header.coordinate() ? 2 : 0;
        if (words.size() != firstValue + header.valuesPerEntry()) {
            throw lines.expected(describeEntry());
        }
        if (header.coordinate()) {
            row = index("row", words.get(0), header.shape().rows(), lines);
            column = index("column", words.get(1), header.shape().columns(), lines);
        } else if (++row == header.shape().rows()) {
            row = header.symmetry().firstRow(++column);
        }
        double real = header.valuesPerEntry() > 0 ? MarketNumbers.value(words.get(firstValue), lines) : 1;
        double imaginary = header.valuesPerEntry() > 1 ? MarketNumbers.value(words.get(firstValue + 1), lines) : 0;
        if (header.symmetry() == Symmetry.SKEW && row == column && (real != 0 || imaginary != 0)) {
            throw lines.error("a skew-symmetric matrix has only zeros on its diagonal");
        }
        batch.add(row, column, real, imaginary);
    }

    private static long index(String what, String word, long length, Lines lines) throws FormatException {
        long index = MarketNumbers.count(word, lines);
        if (index < 1 || index > length) {
            throw lines.error(
                    what + " " + index + " is outside the matrix, whose " + what + "s run from 1 to " + length);
        }
        return index - 1;
    }

    private String describeEntry() {
        String value = header.valuesPerEntry() == 1 ? "one value" : "a real and an imaginary part";
        if (!header.coordinate()) {
            return value;
        }
        return header.valuesPerEntry() == 0 ? "a row and a column" : "a row, a column and " + value;
    }

    @Override
    public void close() throws IOException {
        if (opened != null) {
            opened.close();
        }
    }
}
