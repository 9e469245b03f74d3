package io.tandem.bench.internal.report;

import io.tandem.bench.internal.Benchmark;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.List;
import java.util.Map;

/** A picture of some of a table's columns, each in a colour of its own. */
sealed interface Chart permits LogLogPlot, BarChart {
    int WIDTH = 600;

    /** Returns the chart that suits a benchmark. */
    static Chart of(Benchmark benchmark) {
        return switch (benchmark) {
            case LATENCY, ALLTOALL, ALLTOALLV, ALLREDUCE, BCAST ->
                new LogLogPlot(Column.BYTES, "microseconds", List.of(Column.MEDIAN_US, Column.P99_US));
            case BANDWIDTH ->
                new LogLogPlot(Column.BYTES, "MB/s", List.of(Column.MEDIAN_MB_PER_S, Column.P99_MB_PER_S));
            case MESSAGE_RATE ->
                new LogLogPlot(
                        Column.BYTES,
                        "messages a second",
                        List.of(Column.MEDIAN_MESSAGES_PER_S, Column.P99_MESSAGES_PER_S));
            case CANNON -> new LogLogPlot(Column.ORDER, "GFLOP/s", List.of(Column.MEDIAN_GFLOPS, Column.BEST_GFLOPS));
            case FIRST_CALL ->
                new LogLogPlot(
                        Column.RANKS,
                        "milliseconds",
                        List.of(
                                Column.OPEN_MS,
                                Column.CALL_1_MS,
                                Column.CALL_2_MS,
                                Column.CALL_3_MS,
                                Column.STEADY_MS));
            case OVERLAP ->
                new BarChart(
                        List.of(Column.POLICY),
                        List.of(Column.SHIFT_MS, Column.MULTIPLY_MS, Column.BOTH_MS, Column.UNATTENDED_MS),
                        Map.of(Column.BOTH_MS, Column.RATIO, Column.UNATTENDED_MS, Column.UNATTENDED_RATIO));
            case SEND_ONCE ->
                new BarChart(
                        List.of(Column.DATA, Column.SOURCE),
                        List.of(Column.FIRST_MB_PER_S, Column.LATER_MB_PER_S),
                        Map.of());
        };
    }

    /** Returns the style sheet's class for the series at an index. */
    static String colour(int series) {
        return "series" + series;
    }

    List<Column> series();

    int height(List<Row> rows);

    /** Draws inside an {@code svg} element. */
    void draw(List<Row> rows, Markup svg);
}
