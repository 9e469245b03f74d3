package io.tandem.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    private static Command bench(Object... arguments) {
        return Command.tandem("bench").with(arguments).with("--warm-up", 0, "--seconds", 0, "--repeat", 1);
    }

    private static JsonObject onlyBenchmark(Outcome outcome) {
        assertThat(outcome.succeeded().stderr()).isEmpty();
        JsonArray benchmarks =
                JsonParser.parseString(outcome.stdout()).getAsJsonObject().getAsJsonArray("benchmarks");
        assertThat(benchmarks).hasSize(1);
        return benchmarks.get(0).getAsJsonObject();
    }

    private static List<String> column(JsonObject benchmark, String key) {
        return benchmark.getAsJsonArray("rows").asList().stream()
                .map(row -> row.getAsJsonObject().get(key).getAsString())
                .toList();
    }

    @Test
    void sweepPrintsATableAndWritesThePageWhereTheCommandRuns(@TempDir Path here, @TempDir Path ranksFolder) {
        Outcome outcome = bench("latency", "-n", 2, "--transport", "tcp", "--max-size", 4, "--tag-output")
                .with("--html", "my report.html", "--wdir", ranksFolder)
                .in(here)
                .run()
                .succeeded();

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdout()).contains("ranks 2, transport tcp");
        assertThat(outcome.stdoutLines().stream().filter(line -> !line.startsWith("#")))
                .allMatch(line -> line.matches("\\d +[\\d.]+ +[\\d.]+ +10"))
                .hasSize(3);
        assertThat(here.resolve("my report.html")).content().contains("<polyline");
    }

    @Test
    @Tag("long")
    void overlapStartsAJobUnderEachPolicy() {
        JsonObject overlap = onlyBenchmark(
                bench("overlap", "-n", 2, "--size", "2k", "--json").run());
        assertThat(column(overlap, "policy")).containsExactly("caller", "dedicated", "async");
    }

    @Test
    @Tag("long")
    void firstCallStartsAJobForEachRankCount() {
        JsonObject firstCall = onlyBenchmark(
                bench("first-call", "-n", 3, "--progress", "caller", "--json").run());
        assertThat(column(firstCall, "ranks")).containsExactly("2", "3");
        assertThat(firstCall.getAsJsonObject("setup").get("progress").getAsString())
                .isEqualTo("caller");
    }

    @Test
    void signalKeepsTheBenchmarksThatHadFinished(@TempDir Path folder) {
        Path page = folder.resolve("report.html");
        try (Running running = bench("all", "-n", 2, "--size", 8, "--json", "--html", page)
                .deadline(Duration.ofSeconds(60))
                .start()) {
            running.awaitFile(page);
            running.process().destroy();
            Outcome outcome = running.await();

            assertThat(outcome.exitCode()).isNotZero();
            assertThat(outcome.stderr()).doesNotContain("Exception");
            assertThat(outcome.stdout()).hasLineCount(1).contains("\"latency\"").doesNotContain("send-once");
            assertThat(page).content().contains("id=\"latency\"", "</html>").doesNotContain("send-once");
        }
    }

    @Test
    void refusalIsOneLine() {
        Outcome outcome = bench("bcast", "-n", 1).run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).hasLineCount(1).contains("add -n 2");
    }
}
