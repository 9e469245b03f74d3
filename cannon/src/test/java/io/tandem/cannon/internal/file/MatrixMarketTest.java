package io.tandem.cannon.internal.file;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import io.tandem.cannon.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixMarketTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"general", "integer", "complex", "symmetric", "skew-symmetric", "hermitian", "pattern"})
    void whatSciPyWritesEqualsTheArrayThatItWasGiven(String kind) throws IOException {
        double[] expected = Whole.values(Fixtures.path("market-" + kind + ".npy"));
        assertThat(Whole.values(Fixtures.path("coordinate-" + kind + ".mtx"))).containsExactly(expected, within(0.0));
        if (!kind.equals("pattern")) {
            assertThat(Whole.values(Fixtures.path("array-" + kind + ".mtx"))).containsExactly(expected, within(0.0));
        }
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameNumbers() throws IOException {
        Map<String, UnaryOperator<String>> edits = Map.of(
                "CRLF", text -> text.replace("\n", "\r\n"),
                "CR", text -> text.replace('\n', '\r'),
                "byte-order mark", text -> "\uFEFF" + text,
                "upper case", text -> text.toUpperCase(Locale.ROOT),
                "tabs and padding", text -> text.replace(" ", " \t ").replace("\n", " \n  "),
                "blank lines", text -> "\n" + text.replace("\n", "\n\n"),
                "comments everywhere", text -> text.replace("\n", "\n% Größe 1 2\n"),
                "no last line end", String::strip,
                "one percent sign", text -> text.substring(1));
        Path clean = Fixtures.path("coordinate-complex.mtx");
        for (var edit : edits.entrySet()) {
            Path file = write(edit.getValue().apply(Files.readString(clean)));
            assertThat(Whole.values(file)).as(edit.getKey()).isEqualTo(Whole.values(clean));
        }
    }

    @Test
    void numbersMayBeSpelledAsCFortranAndPythonDo() throws IOException {
        Path file = market("array real general|9 1|+1.|.5|-2.5E+01|1.5D-1|1e400|inf|-Infinity|NaN|-nan");
        double infinity = Double.POSITIVE_INFINITY;
        assertThat(Arrays.equals(
                        Whole.values(file),
                        new double[] {1, 0.5, -25, 0.15, infinity, infinity, -infinity, Double.NaN, Double.NaN}))
                .isTrue();
    }

    @Test
    void indicesMayBePrintedAsValuesAre() throws IOException {
        Path file = market(
                "coordinate real general|2.0 2.0 2.0|1.000000000000000000e+00 2.000000000000000000e+00 3|2. 1.0 4");
        assertThat(Whole.values(file)).containsExactly(0, 3, 4, 0);
    }

    @Test
    void repeatedEntriesAddUpAndEitherTriangleIsMirrored() throws IOException {
        Path file = market("coordinate real symmetric|2 2 3|1 1 1|1 1 2|1 2 5 % above the diagonal");
        assertThat(Whole.values(file)).containsExactly(3, 5, 5, 0);
    }

    @Test
    void entriesMayLieInBothTrianglesIfNoneMirrorsAnother() throws IOException {
        Path file = market("coordinate real skew-symmetric|3 3 2|1 2 5|3 1 7");
        assertThat(Whole.values(file)).containsExactly(0, 5, -7, -5, 0, 0, 7, 0, 0);
    }

    @Test
    void repeatedIntegersWhoseSumWouldBeRoundedOnTheWayAreRefused() throws IOException {
        Path file = market("coordinate integer general|1 1 3|1 1 9007199254740991|1 1 2|1 1 -2");
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining("reach 2^53");
    }

    @Test
    void aFileThatIsCutInsideItsLastNumberAtTheEndOfABlockIsRefused() throws IOException {
        String start = "%%MatrixMarket matrix array real general\n1 1\n";
        String padded = start + " ".repeat(Lines.DISK_BLOCK_BYTES - start.length() - 2);
        assertThat(Whole.values(write(padded + "125"))).containsExactly(125);
        Path cut = write(padded + "12");
        assertThatIOException()
                .isThrownBy(() -> Whole.read(cut))
                .withMessageContaining("ends at '12' without a line end");
    }

    @Test
    void entriesBeyondOneBatchAllArrive() throws IOException {
        Path file = market("coordinate pattern symmetric|2 2 50001|1 1" + "|2 1".repeat(50_000));
        assertThat(Whole.values(file)).containsExactly(1, 50_000, 50_000, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '"',
            value = {
                "array real|1 1|1 ~ line 1: expected a banner",
                "array quaternion general|1 1|1 ~ line 1: the field 'quaternion' is not supported",
                "array pattern general|1 1 ~ line 1: a pattern",
                "array real general|% only a comment ~ truncated: it ends before the line that gives its size",
                "array real general|2 2 4 ~ line 2: expected the numbers of rows and columns, but found '2 2 4'",
                "array real general|-1 2 ~ line 2: '-1' is not a whole number",
                "array real symmetric|2 3 ~ line 2: only a square matrix",
                "array real general|9999999999 9999999999 ~ beyond any memory",
                "array real general|100000 100000|1 ~ cannot hold its 10000000000 entries",
                "array real general|2 2|1|2|3 ~ truncated: it ends after 3 of its 4 entries",
                "array real general|1 1|1|2 ~ line 4: there are more entries than the 1",
                "array real general|1 1|1,5 ~ line 3: '1,5' is not a number; use a decimal point",
                "array real general|1 1|1f ~ line 3: '1f' is not a number",
                "array real general|1 1|1d ~ line 3: '1d' is not a number",
                "array real general|1 1|1 2 ~ line 3: expected one value, but found '1 2'",
                "array complex general|1 1|1 ~ line 3: expected a real and an imaginary part",
                "coordinate real general|2 2 1|0 1 1 ~ line 3: row 0 is outside the matrix, whose rows run from 1 to 2",
                "coordinate real general|2 2 1|1.5 1 1 ~ line 3: '1.5' is not a whole number",
                "coordinate real general|200 2 1|1.2e+02 1 1 ~ line 3: '1.2e+02' is not a whole number",
                "coordinate real general|2 2 1|1.0e-999999999 1 1 ~ line 3: '1.0e-999999999' is not a whole number",
                "coordinate real general|2 2 1|1 3 1 ~ line 3: column 3 is outside",
                "coordinate real skew-symmetric|2 2 1|1 1 1 ~ line 3: a skew-symmetric matrix has only zeros"
            })
    void aFaultIsRefusedWithItsLineAndCause(String lines, String message) throws IOException {
        Path file = market(lines);
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining(message);
    }

    @Test
    void aLineBeyondTheLimitIsRefused() throws IOException {
        Path file = market("array real general|%" + "x".repeat(Lines.MAX_LINE_LENGTH));
        assertThatIOException()
                .isThrownBy(() -> Whole.read(file))
                .withMessageContainingAll("line 2", "limit of 1048576");
    }

    @Test
    void quotedTextCannotControlTheTerminal() throws IOException {
        Path file = market("array real general|1 1|\033[2J");
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining("\\u001b[2J");
    }

    @Test
    void utf16IsRefusedByName() throws IOException {
        Path file = Files.writeString(
                folder.resolve("wide.mtx"), Files.readString(Fixtures.path("array-general.mtx")), UTF_16);
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining("UTF-16");
    }

    private Path market(String lines) throws IOException {
        return write("%%MatrixMarket matrix " + lines.replace('|', '\n') + "\n");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("made.mtx"), text);
    }
}
