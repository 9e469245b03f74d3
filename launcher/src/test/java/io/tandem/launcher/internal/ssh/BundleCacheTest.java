package io.tandem.launcher.internal.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleCacheTest {
    @TempDir
    Path program;

    @TempDir
    Path remote;

    @BeforeEach
    void writeProgram() throws IOException {
        Files.createDirectories(program.resolve("app"));
        Files.writeString(program.resolve("app/Main.class"), "code".repeat(50_000));
        Files.writeString(program.resolve("app/empty.txt"), "");
        Files.writeString(program.resolve("data.npy"), "data");
    }

    private static byte[] sent(Bundle bundle) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BundleCache.send(bundle, new Wire(InputStream.nullInputStream(), bytes));
        return bytes.toByteArray();
    }

    private Path receive(byte[] bytes) throws IOException {
        Wire wire = new Wire(new ByteArrayInputStream(bytes), OutputStream.nullOutputStream());
        return new BundleCache(remote).receive(wire.receive(), wire);
    }

    private Optional<Path> find(Path original, Bundle bundle) {
        return new BundleCache(remote)
                .find(original, bundle.classesOnly(), Bundle.nameOf(bundle.root()), bundle.digest());
    }

    @Test
    void theSameFilesAreUsedInPlaceAndOthersAreCopiedOnce() throws IOException {
        Bundle bundle = Bundle.of(program, false);
        assertThat(find(program, bundle)).contains(program);

        Path unseen = program.resolve("not-mounted-here");
        assertThat(find(unseen, bundle)).isEmpty();
        Path copy = receive(sent(bundle));
        assertThat(copy.resolve("app/Main.class")).hasSameBinaryContentAs(program.resolve("app/Main.class"));
        assertThat(copy.resolve("app/empty.txt")).isEmptyFile();
        assertThat(find(unseen, bundle)).contains(copy);
        assertThat(receive(sent(bundle))).isEqualTo(copy);
    }

    @Test
    void otherContentAtTheSamePathIsNotUsed() throws IOException {
        Bundle bundle = Bundle.of(program, false);
        Files.writeString(program.resolve("data.npy"), "DATA");
        assertThat(find(program, bundle)).isEmpty();
    }

    @Test
    void ofAWorkingDirectoryOnlyCodeIsCopied() throws IOException {
        Files.writeString(Files.createDirectory(program.resolve(".hidden")).resolve("Old.class"), "old");
        assertThat(Bundle.of(program, true).files()).containsOnlyKeys("classes/app/Main.class");
    }

    @Test
    void aDamagedCopyIsReplaced() throws IOException {
        Bundle bundle = Bundle.of(program.resolve("data.npy"), false);
        Files.writeString(receive(sent(bundle)), "rot");
        assertThat(find(remote.resolve("absent"), bundle)).isEmpty();
        assertThat(receive(sent(bundle))).hasFileName("data.npy").hasContent("data");
    }

    @Test
    void aCopyThatIsCutShortOrOutOfDateLeavesNothing() throws IOException {
        Bundle bundle = Bundle.of(program, false);
        assertThatThrownBy(() -> receive(Arrays.copyOf(sent(bundle), 100_000))).isInstanceOf(EOFException.class);
        Files.writeString(program.resolve("data.npy"), "DATA");
        assertThatThrownBy(() -> receive(sent(bundle))).hasMessageContaining("changed while it was being copied");
        assertThat(remote).isEmptyDirectory();
    }
}
