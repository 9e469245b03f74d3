package io.tandem.launcher.internal.host;

import static io.tandem.launcher.internal.host.Binding.When.ALWAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.launcher.internal.platform.Cores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingTest {
    private static final List<Integer> ALLOWED = List.of(2, 3, 4, 8, 9);

    @Test
    void ranksGetAdjacentCoresInsideTheAllowedSet() {
        assertThat(new Binding(ALWAYS, 2, false).divide(ALLOWED, 2)).containsExactly(List.of(2, 3), List.of(4, 8));
    }

    @Test
    void ranksShareCoresOnlyWhenAllowedTo() {
        assertThatThrownBy(() -> new Binding(ALWAYS, 2, false).divide(ALLOWED, 3))
                .hasMessageContainingAll("cores 2,3,4,8,9", "--oversubscribe");
        assertThat(new Binding(ALWAYS, 2, true).divide(ALLOWED, 3).getLast()).containsExactly(2, 3);
        assertThatThrownBy(() -> new Binding(ALWAYS, 6, true).divide(ALLOWED, 1))
                .hasMessageContaining("--cpus-per-rank");
    }

    @Test
    void secondHardwareThreadsAreUsedLast(@TempDir Path root) throws IOException {
        write(root.resolve("proc/self/status"), "Name:\tjava\nCpus_allowed_list:\t0-3,6\n");
        for (int cpu = 0; cpu < 8; cpu++) {
            String siblings = (cpu & ~1) + "-" + (cpu | 1) + "\n";
            write(root.resolve("sys/devices/system/cpu/cpu" + cpu + "/topology/thread_siblings_list"), siblings);
        }
        assertThat(Cores.allowed(root)).containsExactly(0, 2, 6, 1, 3);
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
