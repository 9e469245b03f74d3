package io.tandem.launcher.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramTest {
    @TempDir
    Path folder;

    private Path jar(String name, String attributes) throws IOException {
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        byte[] manifest = ("Manifest-Version: 1.0\n" + attributes).getBytes(UTF_8);
        new JarOutputStream(Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(manifest))).close();
        return jar.toRealPath();
    }

    @Test
    void aClassPathExpandsWildcardsAndDropsWhatIsMissing() throws IOException {
        Path b = jar("lib/b.jar", "");
        Path a = jar("lib/a.jar", "");
        assertThat(ClassPath.parse(folder + "/lib/*:" + folder + "/absent:" + folder + ":" + a))
                .containsExactly(a, b, folder.toRealPath());
    }

    @Test
    void aJarBringsItsMainClassItsFlagsAndTheJarsThatItNames() throws IOException {
        Path library = jar("my lib/library.jar", "Class-Path: ../app.jar\n");
        Path app =
                jar("app.jar", "Main-Class: a.App\nClass-Path: my%20lib/library.jar\nAdd-Opens: java.base/java.nio\n");
        assertThat(Program.ofJar(app, List.of(), List.of("-ea"), List.of("x")))
                .isEqualTo(new Program(
                        "a.App",
                        List.of(app, library),
                        List.of("--add-opens=java.base/java.nio=ALL-UNNAMED", "-ea"),
                        List.of("x"),
                        Program.Origin.USER));
    }

    @Test
    void aJarThatCannotRunIsRefusedWithTheCause() throws IOException {
        Path library = jar("library.jar", "");
        assertThatThrownBy(() -> Program.ofJar(library, List.of(), List.of(), List.of()))
                .hasMessageContaining("no Main-Class");
        assertThatThrownBy(() -> Program.ofJar(folder.resolve("absent.jar"), List.of(), List.of(), List.of()))
                .hasMessageContainingAll("absent.jar", "no such file");
    }
}
