package io.tandem.cannon.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import io.tandem.cannon.CannonException;
import io.tandem.cannon.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, 0", "4, 0", "6, 1", "5, 2", "9, 3", "2, -2"})
    void aTensorsProductIsTheFileThatNumPyWritesByteForByte(int ranks, int mode) {
        Path output = folder.resolve("C.npy");
        int axis = Math.floorMod(mode, 4);
        Job.run(
                        ranks,
                        Fixtures.path("tensor.npy"),
                        Fixtures.path("matrix-" + axis + ".npy"),
                        "--mode",
                        mode,
                        "-o",
                        output)
                .succeeded();
        assertThat(output).hasSameBinaryContentAs(Fixtures.path("product-" + axis + ".npy"));
        assertThat(folder.toFile().list()).containsExactly("C.npy");
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 3.0|7.0|6.0|14.0", "4, 1, 3.0|7.0|6.0|14.0", "3, 0, 4.0|8.0|6.0|12.0"})
    void matrixMarketIsReadAndWrittenColumnByColumn(int ranks, int mode, String columns) throws IOException {
        Path a = market("A.mtx", "real", "2 2\n1\n3\n2\n4");
        Path b = market("B.mtx", "real", "2 2\n1\n1\n2\n2");
        Path output = folder.resolve("C.MTX");
        Job.run(ranks, a, b, "--mode", mode, "-o", output).succeeded();
        assertThat(output).hasContent("%%MatrixMarket matrix array real general\n2 2\n" + columns.replace('|', '\n'));
    }

    @Test
    void aComplexMatrixOfManyBatchesSurvivesMatrixMarketExactly() throws IOException {
        Path text = folder.resolve("C.mtx");
        Path direct = folder.resolve("direct.npy");
        Path throughText = folder.resolve("through-text.npy");
        StringBuilder identity = new StringBuilder("%%MatrixMarket matrix coordinate pattern general\n260 260 260\n");
        for (int i = 1; i <= 260; i++) {
            identity.append(i).append(' ').append(i).append('\n');
        }
        Job.run(4, "--size", 260, "--complex", "-o", text).succeeded();
        Job.run(4, "--size", 260, "--complex", "-o", direct).succeeded();
        Job.run(3, text, Files.writeString(folder.resolve("I.mtx"), identity), "-o", throughText)
                .succeeded();
        assertThat(throughText).hasSameBinaryContentAs(direct);
    }

    @Test
    void jsonHasTheWholeJobsFiguresAndKeepsANameAsText() {
        Path output = folder.resolve("a \"quoted\" \\ name.npy");
        JsonObject report =
                Job.run(6, "--size", 30, "--repeat", 2, "--json", "-o", output).json();
        assertThat(report.get("gflops").getAsDouble() * report.get("seconds").getAsDouble())
                .isCloseTo(54e-6, withinPercentage(1e-6));
        assertThat(report.get("residual").getAsDouble()).isStrictlyBetween(0.0, 1e-14);
        assertThat(report.get("grid")).hasToString("[2,3]");
        assertThat(report.get("output").getAsString()).isEqualTo(output.toString());
    }

    @Test
    void sizeWithAModeMakesACube() {
        assertThat(Job.run(2, "--size", 7, "--mode", 1, "--complex", "--threads", 2)
                        .succeeded()
                        .out())
                .contains("random A (7 x 7 x 7, complex)", "mode 1", "2 threads", "GFLOP/s", "residual");
    }

    @Test
    void dataThatIsNotFinitePropagatesAndHasNoResidual() throws IOException {
        Path a = market("A.mtx", "real", "3 1\nnan\n-inf\n2");
        Path output = folder.resolve("C.mtx");
        JsonObject report = Job.run(4, a, market("B.mtx", "real", "1 2\n0\n3"), "-o", output, "--json")
                .json();
        assertThat(report.get("residual").isJsonNull()).isTrue();
        assertThat(output).content().endsWith("3 2\nNaN\nNaN\n0.0\nNaN\n-Infinity\n6.0\n");
    }

    @Test
    void anOutputKeepsItsLinkAndPermissionsAndMayBeAnInput() throws IOException {
        Path a = market("A.mtx", "complex", "1 1\n1 2");
        Files.setPosixFilePermissions(a, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.mtx"), a.getFileName());
        Job.run(2, a, a, "-o", link).succeeded();
        assertThat(link).isSymbolicLink();
        assertThat(a).content().endsWith("1 1\n-3.0 4.0\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(a)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @CsvSource({"1.1e-10", "Infinity", "NaN"})
    void aResidualAboveTheLimitFailsTheRun(double residual) {
        assertThatExceptionOfType(CannonException.class)
                .isThrownBy(() -> Run.requireSmall(OptionalDouble.of(residual), 1e-10))
                .withMessageContaining("residual is " + residual);
    }

    @Test
    void progressPrintsOnlyWhatHasChanged() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        double[] done = {0.251};
        try (Progress progress = new Progress(new PrintStream(terminal, true, UTF_8), false)) {
            progress.begin("Multiplying", () -> done[0]);
            for (double fraction : new double[] {0.251, 0.259, 0.5}) {
                done[0] = fraction;
                progress.tick();
            }
        }
        assertThat(terminal.toString(UTF_8).lines()).containsExactly("Multiplying: 25%", "Multiplying: 50%");
    }

    private Path market(String name, String field, String body) throws IOException {
        return Files.writeString(
                folder.resolve(name), "%%MatrixMarket matrix array " + field + " general\n" + body + "\n");
    }
}
