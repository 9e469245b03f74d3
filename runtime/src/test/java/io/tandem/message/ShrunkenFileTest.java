package io.tandem.message;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.Span;
import io.tandem.Transport;
import io.tandem.session.Links;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernel refuses to read a mapping past its file's end, though the link and the peer are sound. */
@EnabledOnOs(OS.LINUX)
class ShrunkenFileTest {
    private static final int MIB = 1 << 20;

    @ParameterizedTest
    @CsvSource({
        "SHM, 1, a buffer is not all there",
        "SHM, 3, a buffer is not all there",
        "TCP, 1, a write to a socket failed"
    })
    void sendingItFailsTheJobWithTheCause(Links links, int remainingMib, String cause, @TempDir Path folder)
            throws IOException {
        try (FileChannel file = FileChannel.open(folder.resolve("data"), CREATE, READ, WRITE)) {
            Span mapped = Span.of(file.map(FileChannel.MapMode.READ_WRITE, 0, 4 * MIB));
            file.truncate((long) remainingMib * MIB);
            boolean jvmCopies = links == Links.TCP && Links.betweenHosts() == Transport.UCX;

            assertThatThrownBy(() -> links.run(
                            world -> world.send(mapped, 1, 0),
                            world -> world.recv(Span.of(ByteBuffer.allocateDirect(4 * MIB)), 0, 0)))
                    .hasStackTraceContaining(jvmCopies ? "a fault occurred in an unsafe memory access" : cause);
        }
    }
}
