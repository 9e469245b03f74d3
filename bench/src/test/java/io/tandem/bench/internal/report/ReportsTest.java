package io.tandem.bench.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import io.tandem.bench.internal.Benchmark;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Result;
import io.tandem.bench.internal.result.Row;
import java.io.StringReader;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.LongStream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class ReportsTest {
    private static final OffsetDateTime STARTED = OffsetDateTime.parse("2026-03-04T05:06:07+01:00");
    private static final List<String> COMMAND =
            List.of("tandem", "bench", "--ssh", "ssh <it's>", "-x", "TANDEM_SECRET=abc");

    private static Result latency(String transport, long... sizes) {
        JsonObject setup = new JsonObject();
        setup.addProperty("transport", transport);
        return new Result(
                Benchmark.LATENCY,
                setup,
                LongStream.of(sizes)
                        .mapToObj(bytes -> new Row()
                                .with(Column.BYTES, bytes)
                                .with(Column.MEDIAN_US, bytes / 4.0)
                                .with(Column.P99_US, bytes / 2.0))
                        .toList());
    }

    private static String find(String path, Result result) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(path, new InputSource(new StringReader(HtmlReport.of(List.of(result), STARTED, COMMAND))));
    }

    @Test
    void thePageSaysWhenWhereAndHowItWasMeasured() throws Exception {
        Result result = latency("tcp", 8);
        result.setup().addProperty(Result.HOST_NAMES, "h1, h2");
        result.setup().addProperty(Result.PROCESSOR, "Z80");
        result.setup().addProperty(Result.LINK, "TCP");
        assertThat(find("//dl", result))
                .containsSubsequence("2026-03-04 05:06 +01:00", "h1, h2", "Z80", "TCP")
                .contains("tandem bench --ssh 'ssh <it'\\''s>' -x TANDEM_SECRET=...");
    }

    @Test
    void tableHasCommentsAndThenAlignedColumns() {
        assertThat(TextReport.of(latency("tcp", 1, 4096))).isEqualTo("""
            # latency: Time one way between the first rank and the last
            # transport tcp
            # Size (B)   Median (us)   p99 (us)
            1                   0.25       0.50
            4096             1024.00    2048.00
            """);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        MEDIAN_GFLOPS, 0.0000123, 0.000012
        MEDIAN_GFLOPS, 0.004, 0.0040
        MEDIAN_GFLOPS, 0.0996, 0.10
        MEDIAN_GFLOPS, 12.344, 12.34
        MEDIAN_GFLOPS, 0, 0.00
        FIRST_MB_PER_S, 0.54, 0.54
        MEDIAN_MESSAGES_PER_S, 3.26, 3.3
        MEDIAN_MESSAGES_PER_S, 12345.6, 12346
        RANKS, 2, 2
        RESIDUAL, 0.00012, 1.2e-04
        """)
    void figuresShowAtLeastTwoSignificantDigits(Column column, double figure, String text) {
        assertThat(new Row().with(column, figure).text(column)).isEqualTo(text);
    }

    @Test
    void jsonKeysCarryTheirUnits() {
        assertThat(JsonReport.of(List.of(latency("tcp", 8))))
                .contains("\"name\":\"latency\",\"setup\":{\"transport\":\"tcp\"}")
                .contains("\"rows\":[{\"bytes\":8,\"median_us\":2.0,\"p99_us\":4.0}]");
    }

    @Test
    void equalFactorsAreEqualStepsOnBothAxes() throws Exception {
        Result result = latency("tcp", 4, 64, 1024);
        for (String axis : List.of("cx", "cy")) {
            double[] at = new double[3];
            for (int i = 0; i < at.length; i++) {
                at[i] = Double.parseDouble(find("//g[1]/circle[" + (i + 1) + "]/@" + axis, result));
            }
            assertThat(at[2] - at[1]).isCloseTo(at[1] - at[0], within(0.2));
            assertThat(axis.equals("cx") ? at[1] - at[0] : at[0] - at[1]).isGreaterThan(50);
        }
        assertThat(find("//g[1]/circle[3]/@cx", result)).isEqualTo(find("//text[.='1K']/@x", result));
    }

    @Test
    void singlePointStillHasAxes() throws Exception {
        assertThat(find("//g[1]/polyline/@points", latency("tcp", 4))).matches("[\\d.]+,[\\d.]+");
    }

    @Test
    void textInThePageStaysText() throws Exception {
        String text = "</p><script>\"a\" & b</script>";
        assertThat(find("//p[@class='setup']", latency(text, 8))).isEqualTo("transport " + text);
    }
}
