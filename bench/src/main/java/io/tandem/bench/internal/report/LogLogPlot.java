package io.tandem.bench.internal.report;

import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A line for each series against {@code x}, with both axes logarithmic. */
record LogLogPlot(Column x, String unit, List<Column> series) implements Chart {
    private static final int HEIGHT = 380;
    private static final double LEFT = 64;
    private static final double RIGHT = WIDTH - 20;
    private static final double TOP = 12;
    private static final double BOTTOM = HEIGHT - 48;

    @Override
    public int height(List<Row> rows) {
        return HEIGHT;
    }

    @Override
    public void draw(List<Row> rows, Markup svg) {
        LogAxis across = LogAxis.covering(rows.stream().mapToDouble(row -> row.number(x)), 2, LEFT, RIGHT);
        LogAxis up = LogAxis.covering(
                rows.stream().flatMapToDouble(row -> series.stream().mapToDouble(row::number)), 10, BOTTOM, TOP);
        drawAxes(across, up, svg);
        for (int i = 0; i < series.size(); i++) {
            Column y = series.get(i);
            String points = rows.stream()
                    .map(row -> String.format(
                            Locale.ROOT, "%.1f,%.1f", across.place(row.number(x)), up.place(row.number(y))))
                    .collect(Collectors.joining(" "));
            svg.open("g", "class", Chart.colour(i)).add("polyline", "", "points", points);
            for (Row row : rows) {
                svg.open("circle", "cx", across.place(row.number(x)), "cy", up.place(row.number(y)), "r", 3)
                        .add("title", x.heading() + " " + row.text(x) + ": " + row.text(y) + " " + unit)
                        .close("circle");
            }
            svg.close("g");
        }
    }

    private void drawAxes(LogAxis across, LogAxis up, Markup svg) {
        for (double tick : across.ticks()) {
            double at = across.place(tick);
            svg.add("line", "", "x1", at, "x2", at, "y1", TOP, "y2", BOTTOM);
            svg.add("text", across.label(tick), "x", at, "y", BOTTOM + 18, "text-anchor", "middle");
        }
        for (double tick : up.ticks()) {
            double at = up.place(tick);
            svg.add("line", "", "x1", LEFT, "x2", RIGHT, "y1", at, "y2", at);
            svg.add("text", up.label(tick), "x", LEFT - 8, "y", at + 4, "text-anchor", "end");
        }
        svg.add("text", x.heading(), "x", (LEFT + RIGHT) / 2, "y", HEIGHT - 8, "text-anchor", "middle");
        svg.add("text", unit, "transform", "rotate(-90)", "x", -(TOP + BOTTOM) / 2, "y", 14, "text-anchor", "middle");
    }
}
