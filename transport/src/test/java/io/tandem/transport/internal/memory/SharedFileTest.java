package io.tandem.transport.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SharedFileTest {
    private static final int PAGE = 4096;

    private final String name = "tandem-test-" + UUID.randomUUID();
    private final Path path = Path.of("/dev/shm", name);

    @AfterEach
    void unlink() {
        SharedFile.unlink(name);
    }

    @Test
    void aPeerSeesWhatTheOwnerCommitsAndWritesAfterTheNameIsGone() throws IOException {
        long far = 5L << 30;
        try (SharedFile own = SharedFile.create(name, far + PAGE);
                SharedFile peer = SharedFile.open(name)) {
            SharedFile.unlink(name);

            assertThat(own.commit(far, PAGE)).isTrue();
            own.memory().set(JAVA_LONG, far, 42);

            assertThat(peer.memory().get(JAVA_LONG, far)).isEqualTo(42);
            assertThat(path).doesNotExist();
            assertThatIllegalStateException().isThrownBy(() -> peer.commit(0, PAGE));
            assertThatExceptionOfType(IndexOutOfBoundsException.class).isThrownBy(() -> own.commit(far, PAGE + 1));
        }
    }

    @Test
    void onlyItsUserCanOpenTheFile() throws IOException {
        SharedFile.create(name, PAGE).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo("rw-------");
    }

    @Test
    void anExistingFileIsLeftAlone() throws IOException {
        Files.writeString(path, "kept");

        assertThatExceptionOfType(FileAlreadyExistsException.class).isThrownBy(() -> SharedFile.create(name, PAGE));

        assertThat(path).hasContent("kept");
    }

    @Test
    void aFileThatCannotBeMappedIsRemoved() {
        assertThatExceptionOfType(IOException.class).isThrownBy(() -> SharedFile.create(name, 1L << 60));

        assertThat(path).doesNotExist();
    }

    @Test
    void pathsAndLinksAreRefused(@TempDir Path directory) throws IOException {
        Files.createSymbolicLink(path, Files.writeString(directory.resolve("other"), "other"));

        assertThatExceptionOfType(IOException.class).isThrownBy(() -> SharedFile.open(name));
        assertThatIllegalArgumentException().isThrownBy(() -> SharedFile.open(name + "/other"));
    }

    @Test
    void anInterruptedThreadCanCreateAndCommitAndStaysInterrupted() throws IOException {
        Thread.currentThread().interrupt();
        try (SharedFile file = SharedFile.create(name, PAGE)) {
            assertThat(file.commit(0, PAGE)).isTrue();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aViewThrowsOnceTheFileIsClosed() throws IOException {
        SharedFile file = SharedFile.create(name, PAGE);
        assertThat(file.commit(0, PAGE)).isTrue();
        ByteBuffer view = file.memory().asByteBuffer();

        file.close();
        file.close();

        assertThatIllegalStateException().isThrownBy(() -> view.getLong(0));
        assertThatIllegalStateException().isThrownBy(() -> view.put(0, new byte[64]));
    }
}
