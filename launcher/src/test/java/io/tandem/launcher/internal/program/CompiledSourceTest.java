package io.tandem.launcher.internal.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompiledSourceTest {
    @Test
    void aModuleDescriptorAmongTheSourcesIsIgnored(@TempDir Path root) throws IOException {
        Path folder = Files.createDirectory(root.resolve("lab"));
        Files.writeString(root.resolve("module-info.java"), "module lab { requires mpj; }");
        Files.writeString(folder.resolve("Work.java"), "package lab; class Work {}");
        Path app =
                Files.writeString(folder.resolve("App.java"), "package lab; class App extends Work { void main() {} }");

        CompiledSource compiled = CompiledSource.of(app, Optional.empty(), _ -> List.of(root), _ -> List.of());

        assertThat(compiled.mainClass()).isEqualTo("lab.App");
        assertThat(compiled.classes().resolve("lab/Work.class")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"App.java", "Help.java"})
    void aMarkOrAnotherEncodingIsRefusedOnlyIfItWouldGarbleTheProgram(String name, @TempDir Path root)
            throws IOException {
        Path app = Files.writeString(root.resolve("App.java"), "class App extends Help { void main() {} }");
        Files.writeString(root.resolve("Help.java"), "class Help {}");
        Path file = root.resolve(name);
        String clean = Files.readString(file);
        Supplier<String> compile = () -> CompiledSource.of(app, Optional.empty(), _ -> List.of(root), _ -> List.of())
                .mainClass();

        Files.writeString(file, "\uFEFF" + clean + " class Text { String s = \"Größe \uFFFD\"; }");
        assertThat(compile.get()).isEqualTo("App");
        Files.writeString(file, clean + " // Größe", ISO_8859_1);
        assertThat(compile.get()).isEqualTo("App");
        for (String field : List.of("String s = \"Größe\";", "int größe;")) {
            Files.writeString(file, clean + " class Text { " + field + " }", ISO_8859_1);
            assertThatThrownBy(compile::get)
                    .isInstanceOf(LaunchException.class)
                    .hasMessageContainingAll(name + ":1", "is not UTF-8");
        }
    }
}
