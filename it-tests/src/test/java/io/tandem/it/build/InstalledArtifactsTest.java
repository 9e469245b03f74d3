package io.tandem.it.build;

import static io.tandem.it.support.Command.VERSION;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tandem.it.support.Command;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Publishes a copy of the checkout, to a local repository of its own and to a stand-in for Maven Central. */
@Tag("long")
class InstalledArtifactsTest {
    private static final String HOME = "https://example.org/tandem";
    private static final List<String> LIBRARIES =
            List.of("transport", "ucx", "collectives", "runtime", "values", "cannon", "compat", "mpj");

    @TempDir
    Path folder;

    private Path repository;
    private Path checkout;

    /** The files of the bundle, by name. */
    private final Map<String, String> uploaded = new ConcurrentSkipListMap<>();

    @BeforeEach
    void copyTheCheckout() throws IOException {
        checkout = Files.createDirectory(folder.resolve("tandem"));
        String copy = "tar -C \"$0\" --exclude=target --exclude=.git -cf - . | tar -xf -";
        Command.of("sh", "-c", copy, Command.CHECKOUT).in(checkout).run().succeeded();
        repository = folder.resolve("repository");
        Path users = Path.of(System.getProperty("localRepository"));
        linkAllBut("io", users, repository);
        linkAllBut("tandem", users.resolve("io"), repository.resolve("io"));
    }

    /** JUnit would warn of each. */
    @AfterEach
    void removeLinks() {
        Command.of("find", repository, "-type", "l", "-delete").run().succeeded();
    }

    @Test
    void anotherProjectUnitTestsARingWithNoFlagAndNoWarning() throws IOException {
        maven(checkout, "-Dquick", "-Dmaven.test.skip", "install").run().succeeded();
        try (Stream<Path> files = Files.walk(repository.resolve("io/tandem"))) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.matches(".*\\.(jar|pom)")))
                    .containsExactlyInAnyOrderElementsOf(published());
        }
        assertThat(repository.resolve("io/tandem/tandem-bom/%s/tandem-bom-%1$s.pom".formatted(VERSION)))
                .content()
                .contains(LIBRARIES.stream().map(name -> "tandem-" + name).toList())
                .doesNotContain("<parent>", "netty", "junit");

        Path consumer = checkout.resolve("it-tests/src/test/consumer");
        assertThat(maven(consumer, "-Dtandem.version=" + VERSION, "test")
                        .run()
                        .succeeded()
                        .stdout())
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
        // Maven prints warnings of its own on this JDK, so the test's output is read from its report.
        assertThat(consumer.resolve("target/surefire-reports/TEST-example.ring.RingTest.xml"))
                .content()
                .doesNotContain("<system-err", "<system-out");
        assertThat(consumer.resolve("target/surefire-reports")).isDirectoryNotContaining("glob:**.dumpstream");
    }

    @Test
    void aReleaseNeedsOnlyCredentialsAndUploadsWhatCentralAsksFor() throws IOException {
        HttpServer central = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        central.createContext("/api/v1/publisher/upload", this::takeBundle);
        central.createContext(
                "/api/v1/publisher/status", exchange -> answer(exchange, "{\"deploymentState\":\"VALIDATED\"}"));
        central.start();
        try {
            maven(checkout, "-s", "config/release-settings.xml", "-Prelease", "-Dtandem.home=" + HOME, "deploy")
                    .with(
                            "-Dquick",
                            "-Dmaven.test.skip",
                            "-DcentralBaseUrl=http://127.0.0.1:"
                                    + central.getAddress().getPort())
                    .variable("CENTRAL_USERNAME", "nobody")
                    .variable("CENTRAL_PASSWORD", "nothing")
                    .variable("MAVEN_GPG_KEY", newSecretKey())
                    .variable("MAVEN_GPG_PASSPHRASE", "phrase")
                    .run()
                    .succeeded();
        } finally {
            central.stop(0);
        }
        assertThat(uploaded.keySet().stream().filter(name -> !name.matches(".*\\.(asc|md5|sha[0-9]+)")))
                .containsExactlyInAnyOrderElementsOf(published());
        for (String name : published()) {
            assertThat(uploaded.keySet()).contains(name + ".md5", name + ".sha1");
            assertThat(uploaded.get(name + ".asc")).as(name).startsWith("-----BEGIN PGP SIGNATURE");
            if (name.endsWith(".pom")) {
                assertThat(uploaded.get(name))
                        .contains(
                                "<name>Tandem",
                                "<description>",
                                "<license>",
                                "<developer>",
                                "<url>" + HOME + "</url>",
                                "scm:git:" + HOME + "<")
                        .doesNotContain("<parent>");
            }
        }
    }

    private static List<String> published() {
        List<String> files = new ArrayList<>(List.of("tandem-bom-" + VERSION + ".pom"));
        for (String library : LIBRARIES) {
            Stream.of(".pom", ".jar", "-sources.jar", "-javadoc.jar")
                    .forEach(suffix -> files.add("tandem-" + library + "-" + VERSION + suffix));
        }
        return files;
    }

    private Command maven(Path project, Object... arguments) {
        return Command.of("mvn", "-B", "-Dmaven.repo.local=" + repository)
                .with(arguments)
                .in(project)
                .deadline(Duration.ofMinutes(12));
    }

    private String newSecretKey() throws IOException {
        String script = """
            gpg="gpg --batch --pinentry-mode loopback --passphrase phrase"
            trap 'gpgconf --kill gpg-agent' EXIT
            $gpg --quick-generate-key test@example.org rsa2048 sign && $gpg --armor --export-secret-keys
            """;
        Path keys = Files.createDirectory(folder.resolve("keys"));
        return Command.of("sh", "-c", script)
                .variable("GNUPGHOME", keys)
                .run()
                .succeeded()
                .stdout();
    }

    private void takeBundle(HttpExchange exchange) throws IOException {
        byte[] form = exchange.getRequestBody().readAllBytes();
        int start = new String(form, ISO_8859_1).indexOf("PK\3\4");
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(form, start, form.length - start))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    uploaded.put(
                            Path.of(entry.getName()).getFileName().toString(),
                            new String(zip.readAllBytes(), ISO_8859_1));
                }
            }
        }
        answer(exchange, "one-deployment");
    }

    private static void answer(HttpExchange exchange, String text) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, text.length());
            exchange.getResponseBody().write(text.getBytes(ISO_8859_1));
        }
    }

    /** Spares the download of every plugin, and keeps Tandem out of the user's own repository. */
    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        Files.createDirectory(to);
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.filter(entry -> !entry.endsWith(name)).toList()) {
                Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
            }
        }
    }
}
