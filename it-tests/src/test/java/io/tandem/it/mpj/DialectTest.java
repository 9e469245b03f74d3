package io.tandem.it.mpj;

import static io.tandem.it.support.Command.tandem;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a program comes by MPJ Express's dialect. Its main class makes no call of its own. */
@Tag("long")
class DialectTest {
    private static final String APP = """
        public class App {
            public static void main(String[] args) { Work.run(args); }
        }
        """;
    private static final String WORK = """
        import mpi.*;

        class Work {
            static void run(String[] args) {
                String[] own = MPI.Init(args);
                double[][] rows = {{MPI.COMM_WORLD.Rank()}};
                double[] old = rows[0];
                MPI.COMM_WORLD.Bcast(rows, 0, 1, MPI.OBJECT, 1);
                if (MPI.COMM_WORLD.Rank() == 0) System.out.println(String.join(" ", args) + " " + own[0] + " " + rows[0][0] + " " + old[0]);
                if (own[0].equals("spawn")) MPI.COMM_WORLD.toCommunicator().spawn(0, io.tandem.Spawn.of(2, "App", "child")).disconnect();
                if (own[0].equals("child")) MPI.COMM_WORLD.toCommunicator().session().parent().get().disconnect();
                if (!own[0].equals("unfinished")) MPI.Finalize();
            }
        }
        """;

    @TempDir
    static Path folder;

    private static String classPath;

    @BeforeAll
    static void compile() throws IOException {
        Path app = Files.writeString(folder.resolve("App.java"), APP);
        Path work = Files.writeString(folder.resolve("Work.java"), WORK);
        classPath = tandem("classpath", "--dialect", "mpj")
                .run()
                .succeeded()
                .stdout()
                .strip();
        String classes = folder.resolve("classes").toString();
        tool("javac", "-cp", classPath, "-d", classes, app.toString(), work.toString());
        tool("jar", "cfe", folder.resolve("app.jar").toString(), "App", "-C", classes, ".");
    }

    @Test
    void theManualsFirstProgramRunsFromTheArchive(@TempDir Path empty) throws IOException {
        String name = Command.RELEASE.getFileName().toString();
        Command.of("tar", "xzf", Command.CHECKOUT.resolve("launcher/target/" + name + ".tar.gz"))
                .in(empty)
                .run()
                .succeeded();
        String[] blocks =
                Files.readString(Command.CHECKOUT.resolve("docs/mpj.md")).split("```[a-z]*\n", -1);
        Files.writeString(empty.resolve("Sum.java"), blocks[1]);

        assertThat(Command.of(empty.resolve(name + "/bin/tandem"), "run", "-np", 4, "Sum.java")
                        .in(empty)
                        .run())
                .isEqualTo(new Outcome(0, blocks[3], ""));
    }

    @Test
    void theClassPathHoldsOnePackageMpi() {
        assertThat(classPath).contains("tandem-mpj").doesNotContain("tandem-compat");
    }

    @Test
    void aSourceFileAndAJarTellIt() {
        assertThat(run("App.java", "x")).isEqualTo(printed("x", "0.0"));
        assertThat(run("-jar", "app.jar", "unfinished")).isEqualTo(printed("unfinished", "0.0"));
    }

    @Test
    void aClassTellsItAndWhatItSpawnsInheritsIt() {
        assertThat(run("-cp", "classes", "App", "spawn").succeeded().stdoutLines())
                .containsExactlyInAnyOrder("0 2 smpdev spawn spawn 1.0 0.0", "0 2 smpdev child child 1.0 0.0");
    }

    @Test
    void theOptionOverrulesTheCalls() {
        assertThat(run("--dialect", "openmpi", "App.java").stderr()).contains("does not compile", "Rank()");
    }

    @Test
    void rowsAreReusedOnRequest() {
        assertThat(run("--dialect", "mpj", "-Dtandem.mpj.reuseRows=true", "-jar", "app.jar", "x"))
                .isEqualTo(printed("x", "1.0"));
    }

    @Test
    void ranksThatAreThreadsGetTheThreeArguments() {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        assertThat(Command.of(java, "-cp", classPath + ":classes", "io.tandem.Tandem", "-np", 2, "App", "unfinished")
                        .in(folder)
                        .run())
                .isEqualTo(printed("unfinished", "0.0"));
    }

    private static Outcome run(Object... words) {
        return tandem("run", "-np", 2).with(words).in(folder).run();
    }

    private static Outcome printed(String argument, String oldRow) {
        return new Outcome(0, "0 2 smpdev " + argument + " " + argument + " 1.0 " + oldRow + "\n", "");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
