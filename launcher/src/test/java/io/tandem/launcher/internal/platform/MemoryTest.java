package io.tandem.launcher.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }

    @Test
    void theLeastOfTheHostAndItsControlGroupsCounts() throws IOException {
        assertThat(Memory.bytes(root)).isZero();

        write("proc/meminfo", "MemTotal:    8 kB\nMemFree:    1 kB");
        write("proc/self/cgroup", "4:memory:/old\n0::/job/step");
        write("sys/fs/cgroup/job/step/memory.max", "max");
        write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "9223372036854771712");
        assertThat(Memory.bytes(root)).isEqualTo(8192);

        write("sys/fs/cgroup/job/memory.max", "5000");
        assertThat(Memory.bytes(root)).isEqualTo(5000);

        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000");
        assertThat(Memory.bytes(root)).isEqualTo(3000);
    }
}
