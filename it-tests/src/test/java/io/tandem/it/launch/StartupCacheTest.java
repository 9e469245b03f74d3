package io.tandem.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class StartupCacheTest {
    @TempDir
    Path folder;

    static final class Flags {
        static void main() {
            System.out.println(ProcessHandle.current()
                    .parent()
                    .orElseThrow()
                    .info()
                    .commandLine()
                    .orElseThrow());
            System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
        }
    }

    @Test
    void itIsRecordedOnceAndAgainWhenJarsOfTheSameSizeAndDateAreUnpackedOverIt() throws IOException {
        unpack();
        assertThat(flags().get(1)).contains("rank.aot");
        FileTime first = recorded();

        assertThat(flags().get(0)).contains("launcher.aot");
        assertThat(recorded()).isEqualTo(first);

        unpack();
        List<String> replaced = flags();
        assertThat(replaced.get(0)).doesNotContain("launcher.aot");
        assertThat(replaced.get(1)).contains("rank.aot");
        assertThat(recorded()).isGreaterThan(first);
    }

    private void unpack() {
        Path archive = Command.CHECKOUT.resolve("launcher/target/" + Command.RELEASE.getFileName() + ".tar.gz");
        Command.of("tar", "xzf", archive, "--strip-components=1")
                .in(folder)
                .run()
                .succeeded();
    }

    private List<String> flags() {
        return Command.of(folder.resolve("bin/tandem"), "run", "-n", 1)
                .with("-cp", Command.classPathOf(Flags.class), Flags.class.getName())
                .run()
                .succeeded()
                .stdoutLines();
    }

    private FileTime recorded() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            return Files.getLastModifiedTime(
                    files.filter(file -> file.endsWith("rank.aot")).findAny().orElseThrow());
        }
    }
}
