package io.tandem.bench.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.bench.internal.Benchmark;
import io.tandem.bench.internal.result.Column;
import io.tandem.bench.internal.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarksTest {
    private static List<String> column(Result result, Column column) {
        return result.rows().stream().map(row -> row.text(column)).toList();
    }

    @Test
    void allRunsOnAnOddNumberOfRanksAndFillsThePage(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("report.html");
        List<Result> results = new LocalCommand(3).results("all --min-size 21 --max-size 32 --html " + page);

        assertThat(results).extracting(Result::benchmark).containsExactly(Benchmark.values());
        assertThat(column(results.getFirst(), Column.BYTES)).containsExactly("21", "32");
        assertThat(column(results.getFirst(), Column.SAMPLES)).containsOnly("10");
        assertThat(Files.readString(page)).doesNotContain("NaN", "Infinity", "http", "<script");
        assertThat(Files.readString(page).split("<svg", -1)).hasSize(results.size() + 1);
    }

    @ParameterizedTest
    @CsvSource({"allreduce,pool", "allreduce,heap", "bandwidth,pool", "alltoallv,heap"})
    void sweepsRunOnEveryKindOfMemory(String name, String memory) {
        Result result = new LocalCommand(2)
                .results(name + " --size 24 --memory " + memory)
                .getFirst();
        assertThat(result.describeSetup()).contains("memory " + memory);
        assertThat(column(result, Column.BYTES)).containsExactly("24");
    }

    @Test
    void overlapGivesEveryPolicyTheStepThatTheFirstFitted() {
        LocalCommand command = new LocalCommand(2);
        Result result = command.results("overlap --min-size 8 --max-size 1000").getFirst();

        assertThat(column(result, Column.POLICY)).containsExactly("caller", "dedicated", "async");
        assertThat(result.columns()).extracting(Column::heading).doesNotHaveDuplicates();
        assertThat(command.arguments.getFirst()).doesNotContain("columns");
        assertThat(command.arguments.subList(1, 3))
                .allMatch(argument ->
                        argument.contains("\"columns\":" + result.setup().get("columns")))
                .allMatch(argument ->
                        argument.contains("\"max\":" + result.setup().get("bytes")));
    }

    @Test
    void firstCallRunsAJobForEachRankCount() {
        Result result = new LocalCommand(5).results("first-call --size 9").getFirst();
        assertThat(column(result, Column.RANKS)).containsExactly("2", "4", "5");
        assertThat(column(result, Column.OPEN_MS)).containsExactly("2.0", "4.0", "5.0");
        assertThat(column(result, Column.SHORTEST_OPEN_MS)).containsOnly("1.0");
    }

    @Test
    void sendOnceSetsEverySourceBesideTheOthers() {
        Result result = new LocalCommand(2)
                .results("send-once --size 70k --memory heap")
                .getFirst();
        assertThat(column(result, Column.SOURCE))
                .containsExactly("fresh heap file pool get fresh heap file pool get".split(" ", -1));
        assertThat(column(result, Column.DATA)).startsWith("same").endsWith("parts");
    }

    @Test
    void oneRankIsRefusedWithTheWayOut() {
        LocalCommand command = new LocalCommand(1);
        assertThat(command.run("latency --json")).isEqualTo(1);
        assertThat(command.err.toString(UTF_8)).contains("at least 2 ranks", "-n 2");
        assertThat(command.out.size()).isZero();
    }

    @Test
    void refusalIsSaidOnceAndKeepsWhatHadFinished(@TempDir Path folder) throws IOException {
        Path page = folder.resolve("report.html");
        LocalCommand command = new LocalCommand(3);
        assertThat(command.run("all --size 32k --memory pool --html " + page)).isEqualTo(1);
        assertThat(command.err.toString(UTF_8)).hasLineCount(1).contains("4194304 bytes", "TANDEM_POOL_LIMIT");
        assertThat(command.out.toString(UTF_8)).contains("# latency").doesNotContain("# bandwidth");
        assertThat(Files.readString(page)).contains("id=\"latency\"");
    }
}
