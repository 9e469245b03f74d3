package io.tandem.it.laptop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the command must do on a system other than Linux. No job may leave a temporary file. */
abstract class LaptopContract {
    private static final String RING = """
        import io.tandem.*;

        public class Ring {
            public static void main(String[] args) {
                try (Session session = Tandem.open()) {
                    int rank = session.rank(), size = session.size();
                    int[] token = {rank};
                    session.world().sendrecvInPlace(Span.of(token), (rank + 1) % size, 0, (rank + size - 1) % size, 0);
                    System.out.println(rank + " has " + token[0]);
                }
            }
        }
        """;

    /** Returns an empty folder for one test. */
    abstract Path folder();

    abstract Command command();

    /** Returns the folder of {@link Programs}, as the system under test names it. */
    abstract String programs();

    /** Returns arguments that the test itself can hand to the command. */
    List<String> awkwardArguments() {
        return List.of("two words", "", "* ?", "C:\\new folder\\", "@file", "#", "it's", "say \"a b\"", "é");
    }

    @BeforeEach
    void makeTemporaryFolder() throws IOException {
        Files.createDirectory(folder().resolve("my temp"));
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(folder().resolve("my temp")).isEmptyDirectory();
    }

    private Outcome tandem(Object... arguments) {
        Outcome outcome = command()
                .with(arguments)
                .variable("JAVA_TOOL_OPTIONS", "'-Djava.io.tmpdir=my temp'")
                .in(folder())
                .run();
        return new Outcome(
                outcome.exitCode(), outcome.stdout(), outcome.stderr().replaceAll("Picked up .*\\R", ""));
    }

    private Outcome run(int ranks, Class<?> program) {
        return tandem("run", "-n", ranks, "-cp", programs(), program.getName());
    }

    @Test
    @Tag("long")
    void aProgramForMpjExpressRunsFromSource() throws IOException {
        Files.writeString(folder().resolve("Grid.java"), """
            import mpi.*;

            public class Grid {
                public static void main(String[] args) {
                    MPI.Init(args);
                    Cartcomm ring = MPI.COMM_WORLD.Create_cart(new int[] {2}, new boolean[] {true}, false);
                    String[] text = {"from " + args[0]};
                    ring.Bcast(text, 0, 1, MPI.OBJECT, 1);
                    System.out.println(text[0]);
                    MPI.Finalize();
                }
            }
            """);

        assertThat(tandem("run", "-np", 2, "Grid.java").succeeded().stdoutLines())
                .containsExactly("from 1", "from 1");
    }

    @Test
    void ranksShareMemoryThroughAMappedFile() {
        Outcome outcome = run(2, Programs.Pooled.class).succeeded();

        assertThat(outcome.stdoutLines()).containsExactly("got 7, shared 1048576", "got 7, shared 1048576");
        assertThat(outcome.stderr()).isEmpty();
    }

    @Test
    @Tag("long")
    void aRingRunsFromSourceOverEachTransport() throws IOException {
        Files.writeString(folder().resolve("Ring.java"), RING);
        for (String transport : List.of("shm", "tcp")) {
            Outcome outcome = tandem("run", "-n", 3, "--transport", transport, "Ring.java");

            assertThat(outcome.succeeded().stdoutLines()).containsExactlyInAnyOrder("0 has 2", "1 has 0", "2 has 1");
            assertThat(outcome.stderr()).isEmpty();
        }
    }

    @Test
    @Tag("long")
    void argumentsArriveAsTheyWereGivenBehindAVeryLongClassPath() throws IOException {
        List<String> entries = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            entries.add("x".repeat(90) + i + "/");
            Files.createDirectory(folder().resolve(entries.getLast()));
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Programs.Echo.class.getName());
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", entries));
        new JarOutputStream(Files.newOutputStream(folder().resolve("app.jar")), manifest).close();
        List<String> words = new ArrayList<>(List.of("run", "-n", "1", "-cp", programs(), "-jar", "app.jar"));
        words.addAll(awkwardArguments());

        assertThat(tandem(words.toArray()).succeeded().stdoutLines())
                .isEqualTo(awkwardArguments().stream()
                        .map(word -> "<" + URLEncoder.encode(word, UTF_8) + ">")
                        .toList());
    }

    @Test
    @Tag("long")
    void cannonMultipliesFiles() throws IOException {
        Files.writeString(
                folder().resolve("a.mtx"),
                "%%MatrixMarket matrix array integer general\r\n2 2\r\n1\r\n3\r\n2\r\n4\r\n");
        Path product = Files.writeString(folder().resolve("c.mtx"), "to be replaced");

        tandem("cannon", "-n", 4, "a.mtx", "a.mtx", "-o", "c.mtx").succeeded();

        assertThat(Files.readAllLines(product).stream().skip(2).map(Double::valueOf))
                .containsExactly(7.0, 15.0, 10.0, 22.0);
        Outcome timed = tandem("cannon", "-n", 2, "--size", 256, "--json").succeeded();
        assertThat(timed.stdout()).contains("\"gflops\"");
        assertThat(timed.stderr()).isEmpty();
    }

    @Test
    @Tag("long")
    void aBenchmarkReports() {
        Outcome outcome = tandem("bench", "latency", "-n", 2, "--size", 8, "--json");

        assertThat(outcome.succeeded().stdout()).contains("\"latency\"");
    }

    @Test
    @Tag("long")
    void aKilledRankEndsTheJobAndIsNamed() {
        Outcome outcome = run(3, Programs.Killer.class);

        assertThat(outcome.exitCode()).isNotZero();
        assertThat(outcome.stderrLines()).singleElement().asString().startsWith("tandem: rank 1 ");
    }

    @Test
    @Tag("long")
    void aSignalReachesTheHooksOfEveryRank() {
        Outcome outcome = run(2, Programs.Signalled.class);

        assertThat(outcome.stdoutLines()).containsExactly("saved 2", "saved 2");
        assertThat(outcome.exitCode()).isEqualTo(143);
    }

    @Test
    @Tag("long")
    void bindingIsRefusedWithItsCause() {
        Outcome outcome = tandem("run", "-n", 1, "--bind-to", "core", "Any");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr()).contains("binding to cores needs Linux");
    }
}
