package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one table's cells as numbers. A comma in a cell is a decimal comma, if the table leaves no doubt of that. */
final class CsvNumbers {
    private static final Pattern START = Pattern.compile("(?i)\\(?[+-]?([.,]?\\d|(nan|inf|infinity)(?![a-hk-z]))");
    private static final Pattern MAY_GROUP_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

    private boolean hasPoint;
    private boolean hasComma;
    private boolean commaIsDecimal;
    private @Nullable FormatException doubt;

    static boolean beginsAsNumber(String cell) {
        return START.matcher(cell).lookingAt();
    }

    /** NumPy writes {@code (1+2j)}, and spreadsheets and MATLAB write {@code 1+2i}. */
    static boolean isComplex(String cell) {
        return cell.endsWith("j)") || cell.endsWith("j") || cell.endsWith("i");
    }

    void add(String cell, Lines lines, Entries batch, long row, long column) throws FormatException {
        if (cell.isEmpty()) {
            throw lines.error("column " + (column + 1) + " is empty; write 0 or nan there");
        }
        String text = withPoint(cell, lines);
        try {
            if (!isComplex(text)) {
                batch.add(row, column, MarketNumbers.parse(text), 0);
                return;
            }
            boolean enclosed = text.startsWith("(") && text.endsWith(")");
            // Older NumPy writes a negative imaginary part after a plus.
            String parts = (enclosed ? text.substring(1, text.length() - 2) : text.substring(0, text.length() - 1))
                    .replace("+-", "-");
            int second = startOfLastPart(parts);
            double real = second == 0 ? 0 : MarketNumbers.parse(parts.substring(0, second));
            batch.add(row, column, real, MarketNumbers.parse(parts.substring(second)));
        } catch (NumberFormatException e) {
            FormatException fault = lines.error(quote(cell) + " in column " + (column + 1) + " is not a number"
                    + (cell.matches(".*\\d[ ,]\\d.*") ? "; use a decimal point, and do not group digits" : ""));
            fault.initCause(e);
            throw fault;
        }
    }

    /** Call this after the last cell. */
    void requireNoDoubt() throws FormatException {
        if (doubt != null && !commaIsDecimal) {
            throw doubt;
        }
    }

    private String withPoint(String cell, Lines lines) throws FormatException {
        boolean comma = cell.indexOf(',') >= 0;
        hasComma |= comma;
        hasPoint |= cell.indexOf('.') >= 0;
        if (hasComma && hasPoint) {
            throw lines.error("with " + quote(cell) + " the numbers have both commas and points; use one decimal mark,"
                    + " and no separator of thousands");
        }
        if (comma && !commaIsDecimal) {
            commaIsDecimal = !MAY_GROUP_THOUSANDS.matcher(cell).matches();
            if (doubt == null) {
                doubt = lines.error("the comma in " + quote(cell) + " may be a decimal comma or separate thousands;"
                        + " use a decimal point, and no separator of thousands");
            }
        }
        return cell.replace(',', '.');
    }

    private static int startOfLastPart(String parts) {
        for (int i = parts.length() - 1; i > 0; i--) {
            if ("+-".indexOf(parts.charAt(i)) >= 0 && "eEdD".indexOf(parts.charAt(i - 1)) < 0) {
                return i;
            }
        }
        return 0;
    }
}
