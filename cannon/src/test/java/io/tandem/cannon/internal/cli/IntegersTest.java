package io.tandem.cannon.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.cannon.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A product of integers is exact, or is refused. */
class IntegersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        // The product is odd, and just past 2^53.
        "1 1|94906267, 1 1|94906267",
        // Each term is exact, and their sum is not.
        "1 3|4503599627370497|4503599627370497|1, 3 1|1|1|1",
        // The file's number is rounded as it is read.
        "1 1|9007199254740993, 1 1|1",
        // Only one number of the product is wrong.
        "3 1|1|2|-94906267, 1 3|4|94906267|6"
    })
    void aProductThatWasRoundedIsRefused(String a, String b) throws IOException {
        for (int ranks : new int[] {1, 4}) {
            multiply(ranks, "integer", a, b).refused("A.mtx times", "2^53", "floating point");
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("A.mtx", "B.mtx");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 6})
    void largeNumbersWhoseProductIsExactPass(int ranks) throws IOException {
        multiply(ranks, "integer", "2 2|9007199254740991|0|0|-3", "2 2|1|5|1024|94906267")
                .succeeded();
        assertThat(product())
                .containsExactly((double) ((1L << 53) - 1), -15.0, (double) (((1L << 53) - 1) << 10), -284718801.0);
    }

    @Test
    void aLongInnerDimensionIsTestedToItsEnd() throws IOException {
        String ones = "|1".repeat(69_999);
        multiply(3, "integer", "1 70000" + ones + "|4000000000", "70000 1" + ones + "|1000")
                .succeeded();
        assertThat(product()).containsExactly(4_000_000_069_999.0);
        multiply(3, "integer", "1 70000" + ones + "|4000000000", "70000 1" + ones + "|4000000000")
                .refused("2^53");
    }

    @Test
    void aFloatingPointFactorAcceptsRounding() throws IOException {
        multiply(2, "real", "1 1|94906267", "1 1|94906267").succeeded();
        assertThat(product()).containsExactly(94906267.0 * 94906267.0);
    }

    @Test
    void numPysIntegersAreHeldToTheSame() throws IOException {
        Job.run(2, Fixtures.path("largest-u8.npy"), market("B.mtx", "integer", "1 1|1"), "-o", folder.resolve("C.npy"))
                .refused("2^53");
    }

    private Job multiply(int ranks, String firstField, String a, String b) throws IOException {
        return Job.run(
                ranks, market("A.mtx", firstField, a), market("B.mtx", "integer", b), "-o", folder.resolve("C.mtx"));
    }

    private Path market(String name, String field, String lines) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "%%MatrixMarket matrix array " + field + " general\n" + lines.replace('|', '\n') + "\n");
    }

    private List<Double> product() throws IOException {
        return Files.readAllLines(folder.resolve("C.mtx")).stream()
                .skip(2)
                .map(Double::valueOf)
                .toList();
    }
}
