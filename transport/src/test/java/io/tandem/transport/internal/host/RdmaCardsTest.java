package io.tandem.transport.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RdmaCardsTest {
    @TempDir
    Path root;

    @Test
    void aCardCountsOnlyWithAnActivePortAndItsDevices() throws IOException {
        assertThat(RdmaCards.hasActivePort(root)).isFalse();
        write("dev/infiniband/uverbs0", "");
        write("sys/class/infiniband/mlx5_0/ports/1/state", "1: DOWN\n");
        assertThat(RdmaCards.hasActivePort(root)).isFalse();
        write("sys/class/infiniband/mlx5_1/ports/2/state", "4: ACTIVE\n");
        assertThat(RdmaCards.hasActivePort(root)).isTrue();
        Files.delete(root.resolve("dev/infiniband/uverbs0"));
        assertThat(RdmaCards.hasActivePort(root)).isFalse();
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }
}
