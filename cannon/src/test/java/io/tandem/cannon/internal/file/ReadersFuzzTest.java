package io.tandem.cannon.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tandem.Range;
import io.tandem.cannon.Fixtures;
import io.tandem.cannon.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any bytes are either read or refused with a short, printable cause. These replay their seeds; with {@code
 * JAZZER_FUZZ=1} and one method chosen, Jazzer searches for new inputs.
 */
@Tag("long")
class ReadersFuzzTest {
    private static final int CORNER = 20;

    @TempDir
    static Path folder;

    static List<byte[]> npyFiles() throws IOException {
        return fixtures(".npy");
    }

    static List<byte[]> marketFiles() throws IOException {
        return fixtures(".mtx");
    }

    static List<byte[]> archives() throws IOException {
        return fixtures(".npz");
    }

    static List<byte[]> tables() throws IOException {
        return fixtures(".csv");
    }

    @MethodSource("archives")
    @FuzzTest(maxDuration = "45s")
    void npzIsReadOrRefused(byte[] bytes) throws IOException {
        readOrRefuse(bytes);
    }

    @MethodSource("tables")
    @FuzzTest(maxDuration = "45s")
    void csvIsReadOrRefused(byte[] bytes) throws IOException {
        readOrRefuse(bytes);
    }

    @MethodSource("npyFiles")
    @FuzzTest(maxDuration = "45s")
    void npyIsReadOrRefused(byte[] bytes) throws IOException {
        readOrRefuse(bytes);
    }

    @MethodSource("marketFiles")
    @FuzzTest(maxDuration = "45s")
    void matrixMarketIsReadOrRefused(byte[] bytes) throws IOException {
        readOrRefuse(bytes);
    }

    /** Reads the last corner along the first and the last mode, since a sparse matrix may be larger than the memory. */
    private static void readOrRefuse(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("input"), bytes == null ? new byte[0] : bytes);
        try {
            Header header = Header.read(file);
            for (Shape shape : List.of(header.shape(), header.shape().along(0))) {
                Whole.read(
                        file,
                        header,
                        Whole.zeros(shape, header.field(), corner(shape.rows()), corner(shape.columns())));
            }
        } catch (IOException refusal) {
            assertThat(refusal.getMessage()).matches("[ -~]{10,1600}");
        }
    }

    private static Range corner(long length) {
        return new Range(Math.max(0, length - CORNER), length);
    }

    private static List<byte[]> fixtures(String ending) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        try (Stream<Path> files = Files.list(Fixtures.path(""))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(ending)).toList()) {
                contents.add(Files.readAllBytes(file));
            }
        }
        return contents;
    }
}
