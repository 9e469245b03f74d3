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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void anotherEncodingIsRefusedOnlyIfItWouldGarbleAString(@TempDir Path root) throws IOException {
        Path comment = Files.writeString(root.resolve("A.java"), "class A { void main() {} } // Größe", ISO_8859_1);
        Path string = Files.writeString(root.resolve("B.java"), "class B { String s = \"Größe\"; }", ISO_8859_1);

        assertThat(CompiledSource.of(comment, Optional.empty(), _ -> List.of(root), _ -> List.of())
                        .mainClass())
                .isEqualTo("A");
        assertThatThrownBy(() -> CompiledSource.of(string, Optional.empty(), _ -> List.of(root), _ -> List.of()))
                .isInstanceOf(LaunchException.class)
                .hasMessageContaining("B.java is not UTF-8");
    }
}
