package io.tandem.it.laptop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** {@code tandem.cmd} and a JDK for Windows, under Wine. That JDK is 24, so a copy of the release is marked as for 24. */
@Tag("long")
@EnabledOnOs(OS.LINUX)
class WineTest extends LaptopContract {
    private static final Path WITH_WINE = Command.CHECKOUT.resolve("scripts/with-wine");
    private static final String HOME = "Tandem (test)";
    private static final int MAJOR_VERSION_OFFSET = 7;
    private static final byte JAVA_24 = 68;

    private static Path root;
    private final Path folder;

    WineTest() throws IOException {
        folder = Files.createTempDirectory(root, "job");
    }

    @BeforeAll
    static void install() throws IOException {
        assumeTrue(
                Command.of("sh", "-c", "command -v wine && command -v micromamba")
                                .run()
                                .exitCode()
                        == 0,
                "needs Wine and micromamba; .ci/run -Plong installs Wine");
        Outcome prefix = Command.of(WITH_WINE, "printenv", "WINEPREFIX")
                .deadline(Duration.ofMinutes(15))
                .run();
        root = Files.createTempDirectory(Path.of(prefix.succeeded().stdout().strip(), "drive_c"), "test");
        Path home = Files.createDirectory(root.resolve(HOME));
        Command.of("cp", "-R", Command.RELEASE.resolve("bin"), Command.RELEASE.resolve("lib"), home)
                .run()
                .succeeded();
        Command.of("cp", "-R", Command.classPathOf(Programs.class), root.resolve("programs"))
                .run()
                .succeeded();
        markAsJava24(root);
    }

    @AfterAll
    static void uninstall() {
        if (root != null) {
            Command.of("rm", "-rf", root).run().succeeded();
        }
    }

    private static void markAsJava24(Path top) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(top)) {
            files = all.filter(Files::isRegularFile).toList();
        }
        for (Path file : files) {
            String name = file.getFileName().toString();
            if (name.matches("tandem-.*\\.jar")) {
                try (FileSystem jar = FileSystems.newFileSystem(file)) {
                    markAsJava24(jar.getPath("/"));
                }
            } else if (name.endsWith(".class")) {
                byte[] bytes = Files.readAllBytes(file);
                if (bytes[MAJOR_VERSION_OFFSET] > JAVA_24) {
                    bytes[MAJOR_VERSION_OFFSET] = JAVA_24;
                    Files.write(file, bytes);
                }
            }
        }
    }

    private static String onDriveC(String name) {
        return "C:\\" + root.getFileName() + "\\" + name;
    }

    @Override
    Path folder() {
        return folder;
    }

    @Override
    Command command() {
        return Command.of(WITH_WINE, "wine", "C:\\windows\\system32\\cmd.exe", "/c", "tandem")
                .variable("WINEPATH", onDriveC(HOME + "\\bin"))
                .deadline(Duration.ofMinutes(5));
    }

    @Override
    String programs() {
        return onDriveC("programs");
    }

    @Test
    void theClassPathIsAsWindowsWritesIt() {
        assertThat(command().with("classpath").in(folder).run().succeeded().stdout())
                .contains(".jar;" + onDriveC(HOME + "\\lib\\tandem-"));
        Outcome refusal =
                command().with("run", "-cp", "lib:classes", "Any").in(folder).run();

        assertThat(refusal.exitCode()).isEqualTo(1);
        assertThat(refusal.stderr()).contains("entries are separated by ;");
    }
}
