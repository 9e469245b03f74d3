package io.tandem.cannon.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.cannon.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each refusal is one line from one rank, and leaves the output's folder as it was. */
class RefusalTest {
    private static final Path WIDE = Fixtures.path("little-f8.npy");
    private static final Path SQUARE = Fixtures.path("array-symmetric.mtx");
    private static final String SHARED = "must be visible on every host";

    @TempDir
    Path inputs;

    @TempDir
    Path outputs;

    private Path output;

    @BeforeEach
    void writeAnOlderResult() throws IOException {
        output = Files.writeString(outputs.resolve("C.npy"), "older");
    }

    @AfterEach
    void theOlderResultIsUntouchedAndAlone() {
        assertThat(output).hasContent("older");
        assertThat(outputs.toFile().list()).containsExactly("C.npy");
    }

    @Test
    void aMissingOrEmptyInput() throws IOException {
        Path missing = inputs.resolve("missing.npy");
        Job job = Job.run(3, SQUARE, missing, "-o", output);
        job.refused(missing + ": no such file");
        assertThat(job.err()).doesNotContain(SHARED);
        Path empty = Files.createFile(inputs.resolve("empty.npy"));
        Job.run(3, empty, WIDE, "-o", output).refused(empty + ": the file is empty");
        Job.run(3, inputs, WIDE, "-o", output).refused(inputs + ": is a folder");
    }

    @Test
    void aFaultThatOnlyRankZeroMeetsInTheData() throws IOException {
        Path bad = Files.writeString(
                inputs.resolve("bad.mtx"), "%%MatrixMarket matrix array real general\n1 3\n1\n2\nthree\n");
        Job.run(4, bad, WIDE, "-o", output).refused(bad + ": line 5: 'three' is not a number");
    }

    @ParameterizedTest
    @CsvSource({"real symmetric, 5, 1, 1", "real skew-symmetric, 0, 4, 0", "complex hermitian, 5 0, 6, 1"})
    void aSymmetricFileThatListsAnEntryAndItsMirrorImage(String kind, String value, int ranks, int mode)
            throws IOException {
        String entries = "3 1 #\n1 2 #\n1 3 #\n".replace("#", value);
        Path both = Files.writeString(
                inputs.resolve("both.mtx"), "%%MatrixMarket matrix coordinate " + kind + "\n3 3 3\n" + entries);
        Job.run(ranks, both, SQUARE, "--mode", mode, "-o", output)
                .refused(both + ": the entry at row 1, column 3 repeats the one at row 3, column 1", "one triangle");
    }

    @Test
    void shapesThatDoNotFit() {
        Job.run(2, WIDE, SQUARE, "-o", output).refused(WIDE + " (3 x 4)", SQUARE + " (3 x 3)", "4 columns", "3 rows");
        Job.run(2, WIDE, Fixtures.path("tensor.npy"), "-o", output).refused("tensor.npy", "must be a matrix");
        Job.run(2, WIDE, SQUARE, "--mode", 2, "-o", output).refused(WIDE, "no mode 2");
        Job.run(2, WIDE, SQUARE, "--mode", -3, "-o", output).refused(WIDE, "no mode -3");
    }

    @Test
    void aSizeBeyondMemory() throws IOException {
        Path sparse = Files.writeString(
                inputs.resolve("sparse.mtx"), "%%MatrixMarket matrix coordinate real general\n9000000 9000000 0\n");
        Job.run(4, sparse, sparse, "-o", output).refused(sparse, "needs 4.5 PB of memory");
        Job.run(2, "--size", 5_000_000, "--mode", 0, "-o", output).refused("--size 5000000", "beyond any memory");
    }

    @Test
    void anOutputThatCannotBeWritten() throws IOException {
        Job.run(2, "--size", 2, "-o", outputs.resolve("C.csv")).refused("C.csv", ".npy or .mtx");
        Job.run(2, "--size", 2, "--mode", 0, "-o", outputs.resolve("C.mtx")).refused("C.mtx", "only matrices");
        Job.run(2, "--size", 2, "-o", outputs.resolve("absent/C.npy")).refused("absent/C.npy: no such file or folder");
        Job.run(2, "--size", 2, "-o", output.resolve("C.npy")).refused("C.npy/C.npy: Not a directory");
        Job.run(2, "--size", 2, "-o", Files.createDirectory(inputs.resolve("folder.npy")))
                .refused("not an ordinary file");
    }

    @Test
    void anInputThatOneHostLacks() {
        Job.runEach(3, rank -> List.of(SQUARE, rank == 2 ? inputs.resolve("B.npy") : WIDE, "-o", output))
                .refused("B.npy: no such file", "rank 2 on ", SHARED);
    }

    @Test
    void anInputThatDiffersBetweenHostsButNotAFaithfulCopy() throws IOException {
        byte[] bytes = Files.readAllBytes(WIDE);
        Path copy = Files.write(inputs.resolve("B.npy"), bytes);
        Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
        Job.runEach(2, rank -> List.of(SQUARE, rank == 1 ? copy : WIDE, "-o", inputs.resolve("C.npy")))
                .succeeded();
        bytes[bytes.length - 2]++;
        Files.write(copy, bytes);
        Files.setLastModifiedTime(copy, Files.getLastModifiedTime(WIDE));
        Job.runEach(2, rank -> List.of(SQUARE, rank == 1 ? copy : WIDE, "-o", output))
                .refused("B.npy: differs", "rank 1 on ", SHARED);
    }

    @Test
    void anOutputFolderThatEachHostHasForItself() {
        Job.runEach(2, rank -> List.of("--size", 4, "-o", rank == 0 ? output : inputs.resolve("C.npy")))
                .refused("C.npy: its folder is not shared", "rank 1 on ", SHARED);
        assertThat(inputs).isEmptyDirectory();
    }

    @Test
    void optionsThatDescribeNoRun() {
        Job.run(2, "--size", 4, "--threads", 0).refused("--threads must be 1 to 1024");
    }
}
