package io.tandem.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs a copy of the checkout into a repository of its own, and builds a separate project against that. */
@Tag("long")
class InstalledArtifactsTest {
    private static final String VERSION =
            Command.RELEASE.getFileName().toString().substring("tandem-".length());

    @TempDir
    Path folder;

    private Outcome maven(Path project, Object... arguments) {
        return Command.of("mvn", "-B", "-Dmaven.repo.local=" + folder.resolve("repository"))
                .with(arguments)
                .in(project)
                .deadline(Duration.ofMinutes(12))
                .run()
                .succeeded();
    }

    @Test
    void anotherProjectUnitTestsARingWithNoFlagAndNoWarning() {
        String copy = "mkdir tandem && tar -C \"$0\" --exclude=target --exclude=.git -cf - . | tar -C tandem -xf -";
        Command.of("sh", "-c", copy, Command.CHECKOUT).in(folder).run().succeeded();
        maven(
                folder.resolve("tandem"),
                "-Dquick",
                "-Dmaven.test.skip",
                "-Prelease",
                "-pl",
                "cannon,compat",
                "-am",
                "install");

        for (String module : List.of("runtime", "cannon", "compat", "transport", "collectives")) {
            String stem = folder
                    + "/repository/io/tandem/tandem-%s/%s/tandem-%s-%s".formatted(module, VERSION, module, VERSION);
            assertThat(Path.of(stem + "-sources.jar")).isNotEmptyFile();
            assertThat(Path.of(stem + "-javadoc.jar")).isNotEmptyFile();
            assertThat(ModuleFinder.of(Path.of(stem + ".jar")).findAll())
                    .singleElement()
                    .satisfies(found -> assertThat(found.descriptor().name()).matches("io\\.tandem.*|mpi"));
        }

        Path consumer = folder.resolve("tandem/it-tests/src/test/consumer");
        assertThat(maven(consumer, "-Dtandem.version=" + VERSION, "test").stdout())
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        // Maven prints warnings of its own on this JDK, so the test's output is read from its report.
        assertThat(consumer.resolve("target/surefire-reports/TEST-RingTest.xml"))
                .content()
                .doesNotContain("<system-err", "<system-out");
        assertThat(consumer.resolve("target/surefire-reports")).isDirectoryNotContaining("glob:**.dumpstream");
    }
}
