package io.tandem.launcher.internal.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModulePathTest {
    @TempDir
    Path folder;

    @BeforeEach
    void makeTwoModulesWithOnePackage() throws IOException {
        for (String name : List.of("app-1.0.jar", "other.jar")) {
            try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
                jar.putNextEntry(new ZipEntry("example/Main.class"));
            }
        }
    }

    private Program program(String name) {
        return ModulePath.parse(folder.toString()).program(name, List.of(), List.of("-ea"), List.of());
    }

    @Test
    void theNamedModuleIsResolvedAndOpenedAndEachModuleIsAnEntryToCopy() {
        Program program = program("other/example.Main");
        assertThat(program.jvmOptions())
                .containsExactly("--add-modules=other", "--add-opens=other/example=io.tandem", "-ea");
        assertThat(program.code()).containsExactly(folder.resolve("app-1.0.jar"), folder.resolve("other.jar"));
    }

    @ParameterizedTest
    @CsvSource({
        "ap/example.Main, cannot find the module ap",
        "app, run it as -m app/CLASS",
        "app/Main, cannot find the class Main in the module app"
    })
    void aWrongNameIsRefusedWithTheCause(String name, String cause) {
        assertThatThrownBy(() -> program(name))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aBrokenJarIsNamed() throws IOException {
        Files.writeString(folder.resolve("broken.jar"), "no jar");
        assertThatThrownBy(() -> program("app"))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining("broken.jar");
    }
}
