package io.tandem.cannon.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tandem.cannon.Fixtures;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"real.csv, little-f8.npy", "complex.txt.gz, little-c16.npy"})
    void whatSavetxtWritesIsReadBack(String text, String binary) throws IOException {
        assertThat(Whole.read(Fixtures.path(text)).shape()).isEqualTo(Shape.of(3, 4));
        assertThat(Whole.values(Fixtures.path(text))).isEqualTo(Whole.values(Fixtures.path(binary)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5,-2\n3,40",
                "\uFEFF1.5,-2\r\n3,40\r\n",
                "1.5,-2\r3,40\r",
                "# a, b\n\n 1.5 , -2 # first\n\n+3,\t4e1\n",
                "1.5   -2\n3\t40\n",
                "sep=;\n;;\n1.5;-2;\n3;40;\n;;\n",
                "\"1.5\",\"-2\"\n\"3\", \"40\"\n",
                "1,5;-2\n3,000;40\n",
                "1,5\t-2\n3\t40\n",
                "\"1,5\",-2\n3,40\n"
            })
    void theWaysToSaveATableGiveTheSameMatrix(String text) throws IOException {
        assertThat(Whole.read(file(text)).shape()).isEqualTo(Shape.of(2, 2));
        assertThat(Whole.values(file(text))).containsExactly(1.5, -2, 3, 40);
    }

    @Test
    void oneComplexCellMakesTheMatrixComplex() throws IOException {
        double inf = Double.POSITIVE_INFINITY;
        assertThat(Whole.values(file("NaN,-Inf,(1e-1+-2e+1j)\n3j,1-2i,(inf+nanj)\n")))
                .containsExactly(Double.NaN, 0, -inf, 0, 0.1, -20, 0, 3, 1, -2, inf, Double.NaN);
    }

    @Test
    void aRowMayBeLongerThanABatch() throws IOException {
        double[] values = Whole.values(file("1,".repeat(40_000) + "2\n"));
        assertThat(values).hasSize(40_001).startsWith(1).endsWith(1, 2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = "=>",
            quoteCharacter = '`',
            value = {
                "x,y|1,2 => line 1: 'x' is not a number; if this line is a header",
                ",0,1|0,5,6 => line 1: an empty cell is not a number; if this line is a header",
                "1,2|3 => line 2: this row has 1 values, but the first has 2",
                "1,2,3|4,,6 => line 2: column 2 is empty",
                "1,2|#DIV/0!,4 => line 2: '#DIV/0!' is a spreadsheet's error",
                "1,2|3,4f => line 2: '4f' in column 2 is not a number",
                "1,5 2,5 => use a decimal point",
                "1,234;5 => may be a decimal comma or separate thousands",
                "1.234;5,5 => both commas and points",
                "1,\"2 => not closed",
                "# nothing => holds no numbers"
            })
    void whatIsDoubtfulIsRefusedByItsCause(String text, String cause) {
        assertThatIOException()
                .isThrownBy(() -> Whole.read(file(text.replace('|', '\n'))))
                .withMessageContaining(cause);
    }

    @Test
    void matrixMarketWithoutItsBannerIsNotTakenForATable() throws IOException {
        Path file = Files.writeString(folder.resolve("A.mtx"), "2 2 1\n1 1 5\n");
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining("%%MatrixMarket");
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("A.csv"), text);
    }
}
