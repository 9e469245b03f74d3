package io.tandem.bench.internal.report;

import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A result as the OSU benchmarks lay theirs out: comment lines that begin with {@code #}, and then plain columns. */
public final class TextReport {
    private static final int GAP = 3;

    private TextReport() {}

    public static String of(Result result) {
        List<Column> columns = result.columns();
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream()
                .map(column -> (column == columns.getFirst() ? "# " : "") + column.heading())
                .toList());
        result.rows().forEach(row -> lines.add(columns.stream().map(row::text).toList()));
        int[] widths = new int[columns.size()];
        Arrays.setAll(
                widths,
                i -> lines.stream().mapToInt(line -> line.get(i).length()).max().orElseThrow());

        StringBuilder text = new StringBuilder();
        text.append("# " + result.benchmark() + ": " + result.benchmark().title() + "\n");
        text.append("# " + result.describeSetup() + "\n");
        for (List<String> line : lines) {
            text.append(line.getFirst()).repeat(' ', widths[0] - line.getFirst().length());
            for (int i = 1; i < line.size(); i++) {
                text.repeat(' ', GAP + widths[i] - line.get(i).length()).append(line.get(i));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
