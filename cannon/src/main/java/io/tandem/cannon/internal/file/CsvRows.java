package io.tandem.cannon.internal.file;

import static io.tandem.cannon.internal.file.FormatException.quote;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a table's lines into cells, by the separator of its first row, and sees that all rows are equally long. */
final class CsvRows implements Closeable {
    /** A line holds a whole row, at 25 characters a number from {@code numpy.savetxt}. */
    static final int MAX_LINE_LENGTH = 1 << 24;

    private static final char BLANKS = ' ';
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    private static final Pattern TAB_BETWEEN_CELLS = Pattern.compile("[^\\s,] *+\t\\s*+[^\\s,]");

    /** Spreadsheets save a failed formula as such a word, which would otherwise begin a comment. */
    private static final Pattern FAILED_FORMULA = Pattern.compile("#(N/A\\b|NAME\\?|[A-Z/0]{3,8}!)");

    private final Lines lines;
    private char separator;
    private int width;

    CsvRows(Path path) throws IOException {
        lines = new Lines(path, MAX_LINE_LENGTH);
    }

    Lines lines() {
        return lines;
    }

    /** Returns the cells of the next row that has any, or none at the end of the file. */
    List<String> next() throws IOException {
        for (String line = lines.nextWhole(); line != null; line = lines.nextWhole()) {
            String data = withoutComment(line).strip();
            // Excel takes a first line such as sep=; as a hint.
            if (width == 0 && data.matches("\"?sep=.?\"?")) {
                continue;
            }
            separator = width == 0 ? separatorOf(data) : separator;
            List<String> cells = split(data);
            if (!cells.isEmpty()) {
                check(cells, line.indexOf('#') < 0);
                return cells;
            }
        }
        return List.of();
    }

    private String withoutComment(String line) throws FormatException {
        int comment = line.indexOf('#');
        if (comment < 0) {
            return line;
        }
        Matcher formula = FAILED_FORMULA.matcher(line).region(comment, line.length());
        if (formula.lookingAt()) {
            throw lines.error(quote(formula.group()) + " is a spreadsheet's error, not a number");
        }
        return line.substring(0, comment);
    }

    private static char separatorOf(String row) {
        String bare = QUOTED.matcher(row).replaceAll("0");
        if (bare.contains(";")) {
            return ';';
        }
        return bare.contains(",") && !TAB_BETWEEN_CELLS.matcher(bare).find() ? ',' : BLANKS;
    }

    /** Leaves out empty cells at the end, which spreadsheets add up to the widest row that was ever used. */
    private List<String> split(String row) throws FormatException {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i <= row.length(); i++) {
            char c = i < row.length() ? row.charAt(i) : separator;
            quoted ^= c == '"';
            if (!quoted && (separator == BLANKS ? Character.isWhitespace(c) : c == separator)) {
                if (separator != BLANKS || i > start) {
                    cells.add(unquoted(row.substring(start, i)));
                }
                start = i + 1;
            }
        }
        if (quoted) {
            throw lines.error("a quotation mark is not closed");
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return cells;
    }

    private static String unquoted(String cell) {
        String text = cell.replace('\u00a0', ' ').strip();
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).strip() : text;
    }

    private void check(List<String> cells, boolean endsLine) throws IOException {
        if (width == 0) {
            for (String cell : cells) {
                if (!CsvNumbers.beginsAsNumber(cell)) {
                    throw lines.error((cell.isEmpty() ? "an empty cell" : quote(cell)) + " is not a number; if this"
                            + " line is a header or a title, delete it or put # before it, and delete any column of"
                            + " labels");
                }
            }
            width = cells.size();
        }
        if (cells.size() != width) {
            throw lines.error("this row has " + cells.size() + " values, but the first has " + width
                    + (separator == ',' ? "; is one missing, or is a comma part of a number?" : ""));
        }
        if (endsLine) {
            lines.requireWhole(cells.getLast());
        }
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
