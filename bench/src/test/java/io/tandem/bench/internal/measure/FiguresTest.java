package io.tandem.bench.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Row;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The arithmetic from times to figures. The times are small enough for the histogram to keep exactly. */
class FiguresTest {
    private static Row figures(Operation operation, long bytes, int ranks) {
        Samples samples = new Samples();
        LongStream.rangeClosed(1, 100).forEach(i -> samples.add(20 * i));
        Row row = new Row();
        operation.report(row, samples, bytes, ranks);
        return row;
    }

    @Test
    void collectiveReportsWholeCalls() {
        Row row = figures(new Broadcast(), 8, 4);
        assertThat(row.number(Column.MEDIAN_US)).isEqualTo(1.0);
        assertThat(row.number(Column.P99_US)).isEqualTo(1.98);
    }

    @Test
    void latencyIsHalfARoundTrip() {
        assertThat(figures(new PingPong(), 8, 2).number(Column.MEDIAN_US)).isEqualTo(0.5);
    }

    @Test
    void bandwidthCountsTheMessagesOfABurst() {
        assertThat(figures(Streaming.BANDWIDTH, 10, 2).number(Column.MEDIAN_MB_PER_S))
                .isEqualTo(640);
        assertThat(figures(Streaming.BANDWIDTH, 4_000_000, 2).number(Column.MEDIAN_MB_PER_S))
                .isEqualTo(16e6);
    }

    @Test
    void messageRateAddsUpWholePairs() {
        assertThat(figures(Streaming.MESSAGE_RATE, 8, 5).number(Column.MEDIAN_MESSAGES_PER_S))
                .isEqualTo(128e6);
    }

    @Test
    void overlapIsJudgedAgainstTheLongerPart() {
        for (Row row : List.of(Overlap.row("async", 500, 300, 550, 800), Overlap.row("async", 300, 500, 550, 800))) {
            assertThat(row.number(Column.RATIO)).isEqualTo(1.1);
            assertThat(row.number(Column.UNATTENDED_RATIO)).isEqualTo(1.6);
        }
    }
}
