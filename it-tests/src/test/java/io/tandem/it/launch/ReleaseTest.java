package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandem;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseTest {
    private static final Pattern SHADED = Pattern.compile("/io/tandem/shaded/(?:io|org|com/\\w+)/(\\w+)");

    @TempDir
    Path folder;

    @Test
    void theArchiveRunsCannonFromAnywhereWithoutAWarning() throws IOException {
        String name = Command.RELEASE.getFileName().toString();
        Path unpacked = Files.createDirectory(folder.resolve("with space"));
        Command.of("tar", "xzf", Command.CHECKOUT.resolve("launcher/target/" + name + ".tar.gz"))
                .in(unpacked)
                .run()
                .succeeded();
        assertThat(unpacked.resolve(name).resolve("LICENSE")).content().contains("Apache License");

        Outcome outcome = Command.of(unpacked.resolve(name + "/bin/tandem"), "cannon", "-n", 2, "--size", 64, "--json")
                .variable("TANDEM_STARTUP_CACHE", "off")
                .in(folder)
                .run()
                .succeeded();
        assertThat(outcome.stdout()).contains("\"gflops\"");
        assertThat(outcome.stderr()).isEmpty();
    }

    @Test
    void theClassPathHoldsNoNameButTandemsOwnUnlessNettyIsAskedFor() throws IOException {
        String classPath = tandem("classpath").run().succeeded().stdout().strip();
        assertThat(classPath)
                .contains("tandem-runtime", "tandem-compat", "tandem-cannon")
                .doesNotContain("tandem-launcher");
        for (String path : classPath.split(":", -1)) {
            assertThat(Path.of(path)).isAbsolute();
            try (ZipFile jar = new ZipFile(path)) {
                assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                        .allMatch(
                                name -> name.matches(
                                        "(io/tandem/|mpi/|module-info|META-INF/(MANIFEST.MF|LICENSE|NOTICE|maven/|services/io.tandem.)).*"));
            }
        }
        assertThat(tandem("classpath", "--netty").run().succeeded().stdout())
                .startsWith(classPath)
                .contains("netty-buffer");
    }

    @Test
    void theNoticeIsInEachOfTandemsJarsAndNamesEveryLibraryThatShips() throws IOException {
        String notice = Files.readString(Command.RELEASE.resolve("NOTICE"));
        Set<String> libraries = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Command.RELEASE.resolve("lib"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = file.getFileName().toString();
                if (!name.startsWith("tandem-")) {
                    libraries.add(name.substring(0, name.indexOf('-')));
                    continue;
                }
                try (FileSystem jar = FileSystems.newFileSystem(file)) {
                    assertThat(Files.readString(jar.getPath("META-INF/NOTICE"))).isEqualTo(notice);
                    assertThat(Files.readString(jar.getPath("META-INF/LICENSE")))
                            .contains("Apache License");
                    try (Stream<Path> entries = Files.walk(jar.getPath("/"))) {
                        entries.map(entry -> SHADED.matcher(entry.toString()))
                                .filter(Matcher::matches)
                                .forEach(shaded -> libraries.add(shaded.group(1)));
                    }
                }
            }
        }
        assertThat(libraries)
                .contains("agrona", "kryo", "picocli")
                .allSatisfy(library -> assertThat(notice).containsIgnoringCase(library));
    }

    @Test
    void theArchiveHasJavadocOfThePublicPackagesAlone() {
        Path javadoc = Command.RELEASE.resolve("javadoc");
        assertThat(javadoc.resolve("element-list")).hasContent("io.tandem\nio.tandem.cannon\nio.tandem.values\nmpi");
        assertThat(javadoc.resolve("mpi/MPI.html")).content().contains("InitThread");
        assertThat(javadoc.resolve("mpj/mpi/Comm.html")).content().contains("Sendrecv_replace");
    }

    @Test
    @Tag("long")
    void anExampleRunsFromTheArchive() {
        Outcome outcome = tandem("run", "-n", 2, "examples/src/main/java/io/tandem/examples/WordCount.java", "LICENSE")
                .in(Command.RELEASE)
                .run();
        assertThat(outcome.succeeded().stdout()).contains("the");
    }

    @Test
    void bashCompletesOptions() {
        String ask = """
            source <("$0" completion)
            COMP_WORDS=(tandem run --hostf) COMP_CWORD=2 COMP_LINE='tandem run --hostf'
            _complete_tandem
            echo "${COMPREPLY[@]}"
            """;
        assertThat(Command.of("bash", "-c", ask, Command.TANDEM).run().stdout()).isEqualTo("--hostfile\n");
    }

    @Test
    void bashFallsBackOnFileNamesForTheProgram() {
        String ask = """
            source <("$0" completion)
            compopt() { echo "$@"; }
            COMP_WORDS=(tandem run -n 4 Ri) COMP_CWORD=4 COMP_LINE='tandem run -n 4 Ri'
            _complete_tandem
            """;
        assertThat(Command.of("bash", "-c", ask, Command.TANDEM).run().stdout()).isEqualTo("-o default\n");
    }
}
