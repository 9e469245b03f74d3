package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The banner and the size line of a Matrix Market file.
 *
 * @param coordinate whether an entry gives its own position, or follows the last down a column
 * @param valuesPerEntry 0 for a pattern, 1 for real numbers and 2 for complex ones
 * @param entries how many lines of data follow
 */
public record MarketHeader(
        boolean coordinate, int valuesPerEntry, boolean integers, Symmetry symmetry, Shape shape, long entries)
        implements Listing {
    private static final String BANNER = "a banner such as '%%MatrixMarket matrix coordinate real general'";

    /** What a stored entry says of its mirror image: the factors of its two parts. */
    enum Symmetry {
        GENERAL(0, 0),
        SYMMETRIC(1, 1),
        SKEW(-1, -1),
        HERMITIAN(1, -1);

        final int realSign;
        final int imaginarySign;

        Symmetry(int realSign, int imaginarySign) {
            this.realSign = realSign;
            this.imaginarySign = imaginarySign;
        }

        /** Returns the first row that an array stores of a column. */
        long firstRow(long column) {
            return switch (this) {
                case GENERAL -> 0;
                case SYMMETRIC, HERMITIAN -> column;
                case SKEW -> column + 1;
            };
        }
    }

    @Override
    public String type() {
        return valuesPerEntry == 2 ? "c16" : integers ? "i8" : "f8";
    }

    @Override
    public EntryReader reader(Path path) {
        return new MarketReader(path, this);
    }

    static MarketHeader read(Lines lines, long fileBytes) throws IOException {
        List<String> banner = lines.nextWithComment().stream()
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        if (banner.size() != 5 || !banner.getFirst().matches("%%?matrixmarket")) {
            throw lines.expected(BANNER);
        }
        if (!banner.get(1).equals("matrix")) {
            throw unsupported(lines, "object", banner.get(1), "matrix");
        }
        boolean coordinate = switch (banner.get(2)) {
            case "coordinate" -> true;
            case "array" -> false;
            default -> throw unsupported(lines, "format", banner.get(2), "coordinate or array");
        };
        int valuesPerEntry = switch (banner.get(3)) {
            case "pattern" -> 0;
            case "real", "double", "integer", "unsigned-integer" -> 1;
            case "complex" -> 2;
            default -> throw unsupported(lines, "field", banner.get(3), "real, integer, complex or pattern");
        };
        Symmetry symmetry = switch (banner.get(4)) {
            case "general" -> Symmetry.GENERAL;
            case "symmetric" -> Symmetry.SYMMETRIC;
            case "skew-symmetric" -> Symmetry.SKEW;
            case "hermitian" -> Symmetry.HERMITIAN;
            default ->
                throw unsupported(lines, "symmetry", banner.get(4), "general, symmetric, skew-symmetric or hermitian");
        };
        if (valuesPerEntry == 0 && !coordinate) {
            throw lines.error("a pattern has positions and no values, so it cannot be an array");
        }
        boolean integers = valuesPerEntry == 0 || banner.get(3).endsWith("integer");
        MarketHeader header = readSize(lines, coordinate, valuesPerEntry, integers, symmetry);
        // The shortest entry is a digit and the end of a line.
        if (header.entries > fileBytes / 2) {
            throw new FormatException(
                    "is truncated: " + fileBytes + " bytes cannot hold its " + header.entries + " entries");
        }
        return header;
    }

    private static MarketHeader readSize(
            Lines lines, boolean coordinate, int valuesPerEntry, boolean integers, Symmetry symmetry)
            throws IOException {
        List<String> size = lines.next();
        if (size.isEmpty()) {
            throw new FormatException("is truncated: it ends before the line that gives its size");
        }
        if (size.size() != (coordinate ? 3 : 2)) {
            throw lines.expected(
                    coordinate ? "the numbers of rows, columns and entries" : "the numbers of rows and columns");
        }
        long rows = MarketNumbers.count(size.get(0), lines);
        long columns = MarketNumbers.count(size.get(1), lines);
        Shape shape;
        try {
            shape = Shape.of(rows, columns);
        } catch (IllegalArgumentException e) {
            throw lines.error(String.valueOf(e.getMessage()));
        }
        if (symmetry != Symmetry.GENERAL && rows != columns) {
            throw lines.error("only a square matrix can have a symmetry, and this is " + shape);
        }
        long entries = coordinate
                ? MarketNumbers.count(size.get(2), lines)
                : switch (symmetry) {
                    case GENERAL -> rows * columns;
                    case SYMMETRIC, HERMITIAN -> rows * (rows - 1) / 2 + rows;
                    case SKEW -> rows * (rows - 1) / 2;
                };
        return new MarketHeader(coordinate, valuesPerEntry, integers, symmetry, shape, entries);
    }

    private static FormatException unsupported(Lines lines, String what, String word, String supported) {
        return lines.error("the " + what + " " + quote(word) + " is not supported, only " + supported);
    }
}
