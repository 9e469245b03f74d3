package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandem;
import static io.tandem.it.support.Command.tandemRun;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    @TempDir
    Path folder;

    @Test
    void argumentsVariablesAndInputArriveExactlyEvenUnderTheCLocale() throws IOException {
        Path directory = Files.createDirectory(folder.resolve("work here"));
        Outcome outcome = tandemRun(
                        Programs.Echo.class, "-n", 2, "--wdir", directory, "-x", "VALUE=a='é'", "-Dvalue=$x")
                .with("", "-n", "`ü` \"q\"", "@file", "*")
                .variable("LC_ALL", "C")
                .input("no line end".getBytes(StandardCharsets.UTF_8))
                .run()
                .succeeded();
        assertThat(outcome.stdout()).isEqualTo("no line end");
        assertThat(outcome.stderrLines()).hasSize(2).containsOnly("[, -n, `ü` \"q\", @file, *] a='é' $x work here");
    }

    @Test
    void linesStayWholeAndNoneIsLostToAnAbortOrASlowReader() {
        Outcome outcome = tandemRun(Programs.Flood.class, "-n", 3, "--tag-output")
                .under(
                        "bash",
                        "-c",
                        "set -o pipefail; \"$@\" | while IFS= read -r line; do echo \"$line\"; done",
                        "bash")
                .run();
        assertThat(outcome.exitCode()).isEqualTo(42);
        assertThat(outcome.stderrLines()).singleElement().asString().contains("rank 1 on", "abort");
        assertThat(outcome.stdoutLines()).hasSize(3 * Programs.FLOOD_LINES);
        for (int rank = 0; rank < 3; rank++) {
            String tag = "[" + rank + "] ";
            String filling = String.valueOf(rank).repeat(500);
            assertThat(outcome.stdout()
                            .lines()
                            .filter(line -> line.startsWith(tag))
                            .toList())
                    .isEqualTo(IntStream.range(0, Programs.FLOOD_LINES)
                            .mapToObj(line -> tag + line + " " + filling)
                            .toList());
        }
    }

    @Test
    void aReaderThatHasSeenEnoughEndsTheJobQuietly() {
        assertThat(tandemRun(Programs.Yes.class, "-n", 2)
                        .under("bash", "-c", "set -o pipefail; \"$@\" | head -n 1", "bash")
                        .run())
                .isEqualTo(new Outcome(141, "y\n", ""));
    }

    @Test
    void aSourceFileRunsWithTheFilesBesideIt() throws IOException {
        Files.writeString(
                folder.resolve("Words.java"), "class Words { static String of(int n) { return \"of \" + n; } }");
        Files.writeString(folder.resolve("App.java"), """
            void main() {
                try (var session = io.tandem.Tandem.open()) {
                    IO.println(session.rank() + " " + Words.of(session.size()));
                }
            }
            """);
        Outcome outcome = tandem("run", "-n", 2, "App.java").in(folder).run().succeeded();
        assertThat(outcome.stdoutLines()).containsExactlyInAnyOrder("0 of 2", "1 of 2");
        assertThat(outcome.stderr()).isEmpty();
    }

    @Test
    void ranksLoadTandemFromTheStartUpCacheAndTheProgramFromItsOwnFiles() {
        assertThat(tandemRun(Programs.Describe.class, "-n", 1, "-Xlog:class+load")
                        .run()
                        .succeeded()
                        .stdoutLines())
                .anyMatch(line -> line.endsWith(" io.tandem.Tandem source: shared objects file"))
                .anyMatch(line -> line.contains("Programs$Describe source: file:"));
    }

    @Test
    void aCompileErrorIsPrintedOnce() throws IOException {
        Files.writeString(folder.resolve("App.java"), "void main() { absent(); }");
        Outcome outcome = tandem("run", "-n", 4, "App.java").in(folder).run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr()).contains("App.java:1").containsOnlyOnce("cannot find symbol");
    }
}
