package io.tandem.cannon.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tandem.Npy;
import io.tandem.Range;
import io.tandem.Tandem;
import io.tandem.cannon.Field;
import io.tandem.cannon.Fixtures;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"})
    void everyTypeIsReadInEitherByteOrderAndLayout(String code) throws IOException {
        for (String layout : new String[] {"little-", "big-fortran-"}) {
            Share share = Whole.read(Fixtures.path(layout + code + ".npy"));
            assertThat(share.shape()).isEqualTo(Shape.of(3, 4));
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 4; j++) {
                    double expected = switch (code.charAt(0)) {
                        case 'b' -> (i + j) % 2;
                        case 'u' -> 10 * i + j + 200;
                        case 'i' -> 10 * i + j - 7;
                        default -> 10 * i + j - 6.5;
                    };
                    assertThat(share.get(i, j, 0)).isEqualTo(expected);
                    assertThat(share.get(i, j, 1)).isEqualTo(code.startsWith("c") ? i - j : 0);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"u2, 65535", "u4, 4294967295", "u8, 18446744073709551615"})
    void unsignedNumbersKeepTheirTopBit(String code, double largest) throws IOException {
        assertThat(Whole.values(Fixtures.path("largest-" + code + ".npy"))).containsExactly(largest);
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-2.npy", "version-3.npy"})
    void laterVersionsGiveTheSameNumbers(String name) throws IOException {
        assertThat(Whole.values(Fixtures.path(name))).isEqualTo(Whole.values(Fixtures.path("little-f8.npy")));
    }

    @Test
    void aHeaderMayHaveAnyKeyOrderQuotesAndPython2Lengths() throws IOException {
        Path file = withHeader("{\"shape\":(1L, 2L),\"fortran_order\" : False,\"descr\":\"|u1\"}\n", "\7\10");
        assertThat(Whole.values(file)).containsExactly(7, 8);
    }

    @ParameterizedTest
    @CsvSource({
        "records.npy, named fields",
        "strings.npy, type '<U1' is not supported",
        "objects.npy, holds Python objects",
        "scalar.npy, a single number",
        "make.py, is not a number"
    })
    void whatIsNotATensorOfNumbersIsRefused(String name, String cause) {
        assertThatIOException()
                .isThrownBy(() -> Header.read(Fixtures.path(name)))
                .withMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "(3, -4); not a list of lengths",
                "(3,, 4); not a list of lengths",
                "(99999999999999999999, 1); beyond any memory",
                "(4294967296, 4294967296); beyond any memory",
                "(2147483648, 1073741824); truncated",
                "3; no valid 'shape'"
            })
    void aBadShapeIsRefusedBeforeAnythingIsAllocated(String shape, String cause) throws IOException {
        Path file = withHeader("{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + "}\n", "");
        assertThatIOException().isThrownBy(() -> Header.read(file)).withMessageContaining(cause);
    }

    @Test
    void aHeaderBeyondTheLimitOrOfALaterVersionIsRefused() throws IOException {
        Path huge = Files.writeString(folder.resolve("huge"), NpyInput.MAGIC + "\2\0\377\377\377\377{", ISO_8859_1);
        assertThatIOException().isThrownBy(() -> Header.read(huge)).withMessageContainingAll("4294967295", "65535");
        Path later = Files.writeString(folder.resolve("later"), NpyInput.MAGIC + "\4\0\0\0\0\0", ISO_8859_1);
        assertThatIOException().isThrownBy(() -> Header.read(later)).withMessageContaining("version 4.0");
    }

    @Test
    void aFileCutAtAnyByteIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(Fixtures.path("little-i2.npy"));
        for (int length = 0; length < whole.length; length++) {
            Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length));
            assertThatIOException()
                    .isThrownBy(() -> Header.read(cut))
                    .withMessageContaining(length == 0 ? "empty" : "truncated");
        }
    }

    @Test
    void aFileWhoseLineEndsWereConvertedIsRefusedRatherThanReadOneByteOff() throws IOException {
        String text =
                Files.readString(Fixtures.path("little-f8.npy"), ISO_8859_1).replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("crlf"), text, ISO_8859_1);
        assertThatIOException().isThrownBy(() -> Header.read(file)).withMessageContaining("as text");
    }

    /** The runs are longer than the window in one case, and far apart in the other. */
    @ParameterizedTest
    @CsvSource({"3, 70001, 1", "40, 1500, 1", "1500, 40, 0"})
    void sharesWrittenApartAreReadBackUnderAnotherDivision(long height, long width, int mode) throws IOException {
        Shape shape = Shape.of(height, width).along(mode);
        Path file = folder.resolve("shares.npy");
        Tandem.runLocal(4, session -> {
            int rank = session.rank();
            Share share = Whole.zeros(
                    shape,
                    Field.COMPLEX,
                    Range.block(shape.rows(), rank / 2, 2),
                    Range.block(shape.columns(), rank % 2, 2));
            forEachPosition(
                    share, (row, column) -> share.add(row, column, 1, (double) (row * shape.columns() + column)));
            Npy.write(session.world(), file, new long[] {height, width}, Boxes.of(share));
        });
        for (int rank = 0; rank < 3; rank++) {
            Share share = Whole.zeros(
                    shape, Field.COMPLEX, new Range(0, shape.rows()), Range.block(shape.columns(), rank, 3));
            Whole.read(file, Header.read(file), share);
            long[] wrong = {0};
            forEachPosition(
                    share,
                    (row, column) ->
                            wrong[0] += (long) share.get(row, column, 1) == row * shape.columns() + column ? 0 : 1);
            assertThat(wrong[0]).isZero();
        }
    }

    private static void forEachPosition(Share share, BiConsumer<Long, Long> action) {
        for (long row = share.rows().start(); row < share.rows().end(); row++) {
            for (long column = share.columns().start(); column < share.columns().end(); column++) {
                action.accept(row, column);
            }
        }
    }

    private Path withHeader(String dictionary, String data) throws IOException {
        String text = NpyInput.MAGIC + "\1\0" + (char) dictionary.length() + "\0" + dictionary + data;
        return Files.writeString(folder.resolve("made.npy"), text, ISO_8859_1);
    }
}
