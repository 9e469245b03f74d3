package io.tandem.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code bin/tandem} builds. A script stands in for Maven, and hands over the jars of this build. */
class CheckoutTest {
    private static final String MAVEN = """
        #!/bin/sh
        echo build >>builds
        echo "[WARNING] noise"
        if grep -q broken launcher/src/main/Source.java; then echo "[ERROR] Source.java is broken"; exit 1; fi
        mkdir -p launcher/target/command/dist/tandem
        cp -R "$RELEASE/lib" launcher/target/command/dist/tandem
        """;

    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        source = Files.createDirectories(checkout.resolve("launcher/src/main")).resolve("Source.java");
        Files.writeString(source, "first");
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("launcher/pom.xml"));
        Command.of("cp", "-R", Command.CHECKOUT.resolve("bin"), checkout).run().succeeded();
        assertThat(Files.writeString(folder.resolve("mvn"), MAVEN).toFile().setExecutable(true))
                .isTrue();
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/bin/tandem"));
    }

    private Command version() {
        return Command.of(folder.resolve("link"), "--version")
                .variable("PATH", folder + ":" + System.getenv("PATH"))
                .variable("RELEASE", Command.RELEASE)
                .variable("TANDEM_STARTUP_CACHE", "off");
    }

    @Test
    void firstUsesShareOneSilentBuildAndOnlyAChangeBringsAnother() throws IOException {
        try (Running one = version().start();
                Running other = version().start()) {
            assertThat(one.await().succeeded()).isEqualTo(other.await());
            assertThat(one.await().stdout()).matches("tandem [0-9]\\S*\n");
            assertThat(one.await().stderr()).isEmpty();
        }
        version().run().succeeded();
        assertThat(checkout.resolve("builds")).hasContent("build");

        Files.writeString(source, "other");
        version().run().succeeded();
        assertThat(checkout.resolve("builds")).hasContent("build\nbuild");
    }

    @Test
    void aFailedBuildShowsItsErrorsAndRunsNothingStale() throws IOException {
        version().run().succeeded();
        Files.writeString(source, "broken");
        Outcome outcome = version().run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stdout()).isEmpty();
        assertThat(outcome.stderr()).contains("Source.java is broken", "the build failed");
    }
}
