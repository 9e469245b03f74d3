package io.tandem.it.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchiveLinksTest {
    @Test
    void noPageOfTheArchiveLinksToAFileThatItLacks() throws IOException {
        try (Stream<Path> files = Files.walk(Command.RELEASE)) {
            List<Page> pages = files.filter(file -> file.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
            assertThat(pages).map(Page::toString).contains("README.md", "tutorial.md");
            assertThat(pages).flatMap(Page::deadLinks).isEmpty();
        }
    }
}
