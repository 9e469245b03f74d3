package io.tandem.cannon.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tandem.Range;
import io.tandem.cannon.Field;
import io.tandem.cannon.Fixtures;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"csr", "csc", "coo", "dia", "bsr"})
    void sciPysSparseMatricesBecomeDense(String format) throws IOException {
        assertThat(Whole.values(Fixtures.path("sparse-" + format + ".npz")))
                .isEqualTo(Whole.values(Fixtures.path("sparse.npy")));
    }

    @Test
    void aBoolThatIsListedTwiceIsStillOne() throws IOException {
        assertThat(Whole.values(Fixtures.path("sparse-bool.npz"))).containsExactly(0, 1, 1, 0);
    }

    @Test
    void anOnlyArrayNeedsNoName() throws IOException {
        assertThat(Whole.values(Fixtures.path("archive.npz")))
                .startsWith(0, 1, 2, 3, 10)
                .hasSize(12);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "several.npz | | holds 2 arrays: 'plain', 'fortran'; name one",
                "several.npz | other | has no array 'other', only 'plain', 'fortran'",
                "little-f8.npy | x | is not a zip archive"
            })
    void anUnclearChoiceIsRefused(String name, @Nullable String member, String cause) {
        assertThatIOException()
                .isThrownBy(() -> Header.read(Fixtures.path(name), member))
                .withMessageContaining(cause);
    }

    /** The array is longer than the pieces in which a stream is read. */
    @ParameterizedTest
    @ValueSource(strings = {"True", "False"})
    void aShareOfAMemberIsThatOfThePlainFile(String fortranOrder) throws IOException {
        String dictionary = "{'descr': '>i2', 'fortran_order': " + fortranOrder + ", 'shape': (3, 400, 301)}\n";
        byte[] header = (NpyInput.MAGIC + "\1\0" + (char) dictionary.length() + "\0" + dictionary).getBytes(ISO_8859_1);
        byte[] bytes = new byte[header.length + 2 * 3 * 400 * 301];
        new SplittableRandom(1).nextBytes(bytes);
        System.arraycopy(header, 0, bytes, 0, header.length);
        Path plain = Files.write(folder.resolve("A.npy"), bytes);
        Path archive = folder.resolve("A.npz");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("A.npy"));
            zip.write(bytes);
        }
        assertThat(share(archive).mismatch(share(plain))).isEqualTo(-1);
    }

    private static MemorySegment share(Path path) throws IOException {
        Share share = Whole.zeros(Shape.of(3, 400, 301).along(1), Field.REAL, new Range(200, 890), new Range(7, 390));
        return Whole.read(path, Header.read(path), share).block().memory();
    }

    @Test
    void aChangedNumberOrAMissingEndIsNoticedInAnArchive() throws IOException {
        byte[] bytes = Files.readAllBytes(Fixtures.path("archive.npz"));
        refuses(Arrays.copyOf(bytes, bytes.length - 30), "cut short");
        bytes[new String(bytes, ISO_8859_1).indexOf(" \n") + 10]++;
        refuses(bytes, "wrong checksum");
    }

    @Test
    void matrixMarketIsReadThroughGzipUnlessItIsCutOrDamaged() throws IOException {
        Path plain = Fixtures.path("coordinate-hermitian.mtx");
        Path packed = folder.resolve("A.mtx.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(plain, out);
        }
        assertThat(Whole.values(packed)).isEqualTo(Whole.values(plain));
        byte[] bytes = Files.readAllBytes(packed);
        for (int length = 2; length < bytes.length; length++) {
            refuses(Arrays.copyOf(bytes, length), "truncated");
        }
        bytes[bytes.length - 6]++;
        refuses(bytes, "damaged");
    }

    private void refuses(byte[] bytes, String cause) throws IOException {
        Path file = Files.write(folder.resolve("bad"), bytes);
        assertThatIOException().isThrownBy(() -> Whole.read(file)).withMessageContaining(cause);
    }
}
