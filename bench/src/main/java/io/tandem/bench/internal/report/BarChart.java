package io.tandem.bench.internal.report;

import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A group of bars for each row, on one linear scale from zero.
 *
 * @param labels the columns that name a group
 * @param ratios for a series, the column that is written beside its figure
 */
record BarChart(List<Column> labels, List<Column> series, Map<Column, Column> ratios) implements Chart {
    private static final int BAR = 17;
    private static final int GAP = 14;
    private static final double LEFT = 96;
    private static final double LONGEST = WIDTH - LEFT - 140;

    @Override
    public int height(List<Row> rows) {
        return rows.size() * (series.size() * BAR + GAP);
    }

    @Override
    public void draw(List<Row> rows, Markup svg) {
        double largest = rows.stream()
                .flatMapToDouble(row -> series.stream().mapToDouble(row::number))
                .max()
                .orElseThrow();
        double top = GAP / 2.0;
        for (Row row : rows) {
            String name = labels.stream().map(row::text).collect(Collectors.joining(", "));
            svg.add("text", name, "x", LEFT - 8, "y", top + series.size() * BAR / 2.0 + 3, "text-anchor", "end");
            for (int i = 0; i < series.size(); i++, top += BAR) {
                Column column = series.get(i);
                double length = LONGEST * row.number(column) / largest;
                Column ratio = ratios.get(column);
                String figure = row.text(column) + (ratio == null ? "" : ", ratio " + row.text(ratio));
                svg.add("rect", "", "class", Chart.colour(i), "x", LEFT, "y", top, "width", length, "height", BAR - 2);
                svg.add("text", figure, "x", LEFT + length + 6, "y", top + BAR - 5);
            }
            top += GAP;
        }
    }
}
