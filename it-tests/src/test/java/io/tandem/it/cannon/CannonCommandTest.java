package io.tandem.it.cannon;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code tandem cannon} over real processes. */
class CannonCommandTest {
    private static final Path FIXTURES = Command.CHECKOUT.resolve("cannon/src/test/resources/fixtures");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"4, shm, 1", "3, tcp, 2"})
    void theProductOfNumPysFilesIsNumPysProduct(int ranks, String transport, int mode) throws IOException {
        Files.copy(FIXTURES.resolve("tensor.npy"), folder.resolve("my tensor.npy"));
        Outcome outcome = Command.tandem("cannon", "-n", ranks, "--transport", transport, "--mode", mode)
                .with("my tensor.npy", FIXTURES.resolve("matrix-" + mode + ".npy"), "-o", "C.npy")
                .in(folder)
                .run()
                .succeeded();
        assertThat(folder.resolve("C.npy")).hasSameBinaryContentAs(FIXTURES.resolve("product-" + mode + ".npy"));
        assertThat(outcome.stdout()).containsOnlyOnce("GFLOP/s");
        assertThat(outcome.stderr()).isEmpty();
    }

    @Test
    void aGeneratedProductTakesJvmOptionsAndPrintsOneJsonObject() {
        JsonObject report =
                report(Command.tandem("cannon", "-n", 2, "--size", 401, "--threads", 2, "--progress", "dedicated")
                        .with("-Xmx200m", "-XX:MaxVectorSize=16"));
        assertThat(report.get("residual").getAsDouble()).isStrictlyBetween(0.0, 1e-14);
        assertThat(report.get("kernel").getAsString()).isEqualTo("128-bit");
    }

    @Test
    void badInputGivesOneLineFromTheWholeJobAndKeepsTheOutput() throws IOException {
        Files.writeString(folder.resolve("A.mtx"), "%%MatrixMarket matrix array real general\n2 2\n1\n2\n3\n");
        Path output = Files.writeString(folder.resolve("C.npy"), "older");
        Outcome outcome = Command.tandem("cannon", "-n", 3, "A.mtx", "A.mtx", "-o", "C.npy")
                .in(folder)
                .run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderrLines())
                .containsExactly("tandem cannon: A.mtx: is truncated: it ends after 3 of its 4 entries");
        assertThat(output).hasContent("older");
    }

    /** The limit on a file's size stands in for a disk that fills up after the check of its free space. */
    @Test
    void aWriteThatFailsMidwayLeavesTheOlderOutputAndNoDraft() throws IOException {
        Path output = Files.writeString(folder.resolve("C.mtx"), "older");
        Outcome outcome = Command.tandem("cannon", "-n", 2, "--transport", "tcp", "--size", 300, "-o", "C.mtx")
                .under("sh", "-c", "ulimit -f 1024 && exec \"$@\"", "sh")
                .in(folder)
                .run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr()).matches("tandem cannon: C.mtx: File too large \\(rank [01] on \\S+\\)\n");
        assertThat(output).hasContent("older");
        assertThat(folder.toFile().list()).containsExactly("C.mtx");
    }

    @Test
    void aSignalDuringTheWriteLeavesTheOlderOutputAndNoDraft() throws IOException {
        stopWhileWriting(ProcessHandle::destroy);
    }

    @Test
    @Tag("long")
    void aRankKilledDuringTheWriteLeavesTheOlderOutputAndNoDraft() throws IOException {
        stopWhileWriting(launcher -> launcher.children()
                .min(Comparator.comparingLong(ProcessHandle::pid))
                .orElseThrow()
                .destroyForcibly());
    }

    /** The product takes no time to compute, and a hundred megabytes to write. */
    private void stopWhileWriting(Consumer<ProcessHandle> stop) throws IOException {
        String banner = "%%MatrixMarket matrix coordinate real general\n";
        Files.writeString(folder.resolve("A.mtx"), banner + "5000 1 0\n");
        Files.writeString(folder.resolve("B.mtx"), banner + "1 5000 0\n");
        Path output = Files.writeString(folder.resolve("C.mtx"), "older");
        try (Running job = Command.tandem("cannon", "-n", 2, "A.mtx", "B.mtx", "-o", "C.mtx")
                .in(folder)
                .start()) {
            job.awaitUntil(
                    "begun to write",
                    () -> Stream.of(folder.toFile().listFiles())
                            .anyMatch(file -> file.getName().endsWith(".part") && file.length() > 0));
            stop.accept(job.process());
            assertThat(job.await().exitCode()).isNotZero();
        }
        assertThat(output).hasContent("older");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("A.mtx", "B.mtx", "C.mtx");
    }

    /** A rank's blocks take 1.3 GB, which the limit allows, and its panels as much again. */
    @Test
    @Tag("huge")
    void panelsBeyondTheProcessLimitGiveOneLine() throws IOException {
        String banner = "%%MatrixMarket matrix coordinate real general\n";
        Files.writeString(folder.resolve("A.mtx"), banner + "2 80000000 0\n");
        Files.writeString(folder.resolve("B.mtx"), banner + "80000000 2 0\n");
        Outcome outcome = Command.tandem("cannon", "-n", 2, "A.mtx", "B.mtx", "-o", "C.npy")
                .variable("JAVA_TOOL_OPTIONS", "-Xms32m")
                .under("sh", "-c", "ulimit -d 1700000 && exec \"$@\"", "sh")
                .in(folder)
                .run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderrLines())
                .filteredOn(line -> !line.startsWith("Picked up"))
                .containsExactly("tandem cannon: the system refused 640.0 MB of memory for a panel in transit");
    }

    @Test
    @Tag("huge")
    void aComplexCubeOf600RunsOnTwoRanks() {
        JsonObject report = report(Command.tandem("cannon", "-n", 2, "--size", 600, "--mode", 1, "--complex")
                .deadline(Duration.ofMinutes(20)));
        assertThat(report.get("shape")).hasToString("[600,600,600]");
        assertThat(report.get("residual").getAsDouble()).isStrictlyBetween(0.0, 1e-14);
    }

    private static JsonObject report(Command command) {
        Outcome outcome = command.with("--json").run().succeeded();
        assertThat(outcome.stdoutLines()).hasSize(1);
        assertThat(outcome.stderr()).isEmpty();
        return JsonParser.parseString(outcome.stdout()).getAsJsonObject();
    }
}
