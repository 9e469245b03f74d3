package io.tandem.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocsTest {
    private static final Pattern PROGRAM_AND_OUTPUT =
            Pattern.compile("```java\n(import [^`]*)```\n[^`]*?(?:`[^`\n]+`[^`]*?)*```text\n([^`]*)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]+)");
    private static final Pattern SOURCE_FILE = Pattern.compile("`([a-z]+/[A-Z]\\w+)`");

    @ParameterizedTest
    @CsvSource({"README.md, 1", "docs/tutorial.md, 4", "docs/objects.md, 1"})
    void eachProgramPrintsWhatItsPageSays(String page, int count, @TempDir Path folder) throws IOException {
        List<MatchResult> programs =
                PROGRAM_AND_OUTPUT.matcher(read(page)).results().toList();
        assertThat(programs).hasSize(count);
        for (MatchResult program : programs) {
            Path source = Files.writeString(folder.resolve("Program.java"), program.group(1));
            assertThat(Command.tandem("run", "-n", 4, source).run()).isEqualTo(new Outcome(0, program.group(2), ""));
        }
    }

    @Test
    void linksLeadToFiles() throws IOException {
        try (Stream<Path> docs = Files.list(Command.CHECKOUT.resolve("docs"))) {
            Stream<Path> pages = Stream.concat(Stream.of(Command.CHECKOUT.resolve("README.md")), docs);
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                LINK.matcher(Files.readString(page))
                        .results()
                        .forEach(link ->
                                assertThat(page.resolveSibling(link.group(1))).exists());
            }
        }
    }

    @Test
    void theTourNamesFilesThatExist() throws IOException {
        Path runtime = Command.CHECKOUT.resolve("runtime/src/main/java/io/tandem/internal");
        Path transport = Command.CHECKOUT.resolve("transport/src/main/java/io/tandem/transport/internal");
        assertThat(SOURCE_FILE.matcher(read("docs/architecture.md")).results().map(name -> name.group(1) + ".java"))
                .isNotEmpty()
                .allMatch(file -> Files.exists(runtime.resolve(file)) || Files.exists(transport.resolve(file)));
    }

    private static String read(String page) throws IOException {
        return Files.readString(Command.CHECKOUT.resolve(page));
    }
}
