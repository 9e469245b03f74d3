package io.tandem.cannon.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Tandem;
import io.tandem.cannon.Cannon;
import io.tandem.cannon.Field;
import io.tandem.cannon.Fixtures;
import io.tandem.cannon.Precision;
import io.tandem.cannon.Shape;
import io.tandem.cannon.Tensor;
import io.tandem.cannon.Torus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecisionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"f4, 1", "f4, 6", "c8, 4"})
    void aProductOfFloatsIsTheFileThatNumPyWritesByteForByte(String code, int ranks) {
        Path output = folder.resolve("C.npy");
        Job.run(ranks, Fixtures.path("tall-" + code + ".npy"), Fixtures.path("little-i2.npy"), "-o", output)
                .succeeded();
        assertThat(output).hasSameBinaryContentAs(Fixtures.path("square-" + code + ".npy"));
    }

    @ParameterizedTest
    @CsvSource({
        "little-b1.npy, single",
        "little-f2.npy, single",
        "several.npz:fortran, single",
        "little-i4.npy, double",
        "several.npz:plain, double",
        "sparse-csr.npz, double",
        "real.csv, double"
    })
    void floatsTimesAnotherFileHaveNumPysPrecision(String name, String precision) {
        Job job =
                Job.run(2, Fixtures.path("tall-f4.npy"), Fixtures.path(name), "-o", folder.resolve("C.npy"), "--json");
        assertThat(job.json().get("precision").getAsString()).isEqualTo(precision);
    }

    @ParameterizedTest
    @CsvSource({"single, 0.010000001", "double, 0.010000000000000002"})
    void theOptionChoosesThePrecision(String precision, String square) throws IOException {
        Path a = Files.writeString(folder.resolve("A.csv"), "0.1\n");
        Path output = folder.resolve("C.mtx");
        Job.run(2, a, a, "--precision", precision, "-o", output).succeeded();
        assertThat(output).content().endsWith("\n" + square + "\n");
    }

    /** Like terms round the same way each time, which is the worst case. */
    @ParameterizedTest
    @CsvSource({"0.1, 100000", "1e-30, 5", "1e30, 5"})
    void longSumsUnderflowAndOverflowPassTheCheck(String value, int depth) throws IOException {
        Path a = Files.writeString(folder.resolve("A.csv"), (value + ",").repeat(depth) + "\n");
        Path b = Files.writeString(folder.resolve("B.csv"), (value + "\n").repeat(depth));
        Job.run(2, a, b, "--precision", "single", "-o", folder.resolve("C.npy")).succeeded();
    }

    @Test
    void aProductOverNoNumbersPassesTheCheck() {
        Tandem.runLocal(2, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor a = Tensor.zeros(torus, Shape.of(3, 0), Field.REAL, Precision.SINGLE);
                    Tensor b = Tensor.zeros(torus, Shape.of(0, 4), Field.REAL, Precision.SINGLE);
                    Tensor c = cannon.multiply(a, b)) {
                assertThat(Cannon.residual(a, b, c)).hasValue(0);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"SINGLE, SINGLE, SINGLE", "SINGLE, DOUBLE, DOUBLE", "DOUBLE, SINGLE, DOUBLE"})
    void theLibraryMixesPrecisions(Precision left, Precision right, Precision product) {
        Tandem.runLocal(4, session -> {
            try (Torus torus = Torus.of(session.world());
                    Cannon cannon = new Cannon(1);
                    Tensor a = Tensor.zeros(torus, Shape.of(5, 7), Field.COMPLEX, left);
                    Tensor b = Tensor.zeros(torus, Shape.of(7, 3), Field.REAL, right)) {
                a.fill((row, _) -> (double) row, (_, _) -> 1);
                b.fill((row, _) -> (double) row);
                try (Tensor c = cannon.multiply(a, b)) {
                    long row = c.ownRows().end() - 1;
                    assertThat(c.precision()).isEqualTo(product);
                    assertThat(c.real(row, c.ownColumns().start())).isEqualTo(21.0 * (double) row);
                    assertThat(Cannon.residual(a, b, c).orElseThrow()).isLessThan(1e-14);
                }
            }
        });
    }
}
