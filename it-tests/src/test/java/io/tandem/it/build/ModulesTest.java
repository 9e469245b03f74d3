package io.tandem.it.build;

import static io.tandem.it.support.Command.tandem;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import io.tandem.it.support.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a user's module against the archive's. */
class ModulesTest {
    private static final String RING = "example.ring/example.ring.Ring";
    private static final String RESULT = "module example.ring on module io.tandem " + Command.VERSION + ": 3 from 1 ";
    private static final Path LIB = Command.RELEASE.resolve("lib");

    @TempDir
    static Path modules;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile() {
        Tools.compileRing(modules);
    }

    @Test
    void twoRanksRunAModuleWithoutAWarning() {
        assertThat(tandem("run", "-n", 2, "-p", modules, "-m", RING, "-n", "x").run())
                .isEqualTo(new Outcome(0, RESULT + "[-n, x]\n", ""));
    }

    @Test
    void theLaunchersFlagsReachTandemsModules() {
        assertThat(tandem("run", "-n", 1, "-p", modules, "example.ring.Rights").run())
                .isEqualTo(new Outcome(0, "true\ntrue\ntrue\n", ""));
    }

    @Test
    @Tag("long")
    void aJarNamesItsMainClassAndAFailureNamesItsRank() {
        Path jar = folder.resolve("ring.jar");
        Tools.run("jar", "-cfe", jar, "example.ring.Ring", "-C", modules.resolve("example.ring"), ".");
        Outcome outcome = tandem(
                        "run", "-n", 2, "--transport", "tcp", "--module-path", jar, "--module", "example.ring", "throw")
                .run();
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.stderr())
                .contains("rank 1", "IllegalStateException: planted", "Ring.main")
                .doesNotContain("RankMain", "MainMethod");
    }

    @Test
    @Tag("long")
    void cannonFindsTheVectorModuleThatItDoesNotRequire() {
        Outcome outcome = tandem(
                        "run", "-n", 1, "--add-modules", "jdk.incubator.vector", "-p", modules, "example.ring.Kernel")
                .run();
        assertThat(outcome.succeeded().stdout()).isNotBlank().doesNotContainIgnoringCase("scalar");
    }

    @Test
    @Tag("long")
    void aLaterProgramHasTheFirstOnesModules() {
        assertThat(tandem("run", "-p", modules, "-m", RING, "first", ":", "-m", RING)
                        .run())
                .isEqualTo(new Outcome(0, RESULT + "[first]\n", ""));
    }

    @Test
    @Tag("long")
    void packageMpiWorksInProcessesAndInThreads() {
        String hello = "example.ring/example.ring.Hello";
        Command inThreads = Command.of(
                Path.of(System.getProperty("java.home"), "bin/java"), "-p", LIB + ":" + modules, "-m", hello);
        for (Command command : new Command[] {tandem("run", "-n", 2, "-p", modules, "-m", hello), inThreads}) {
            assertThat(command.run().succeeded().stdoutLines())
                    .containsExactlyInAnyOrder("hello from 0", "hello from 1");
        }
    }

    @Test
    @Tag("long")
    void aModuleGetsTheDialectThatItsCallsShow() throws IOException {
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module course { requires mpi; }");
        Path main = Files.writeString(folder.resolve("Main.java"), """
            package course;
            class Main {
                void main(String[] arguments) {
                    mpi.MPI.Init(arguments);
                    IO.println(mpi.MPI.COMM_WORLD.Rank());
                    mpi.MPI.Finalize();
                }
            }
            """);
        Path classes = folder.resolve("classes");
        String libraries = tandem("classpath", "--dialect", "mpj")
                .run()
                .succeeded()
                .stdout()
                .strip();
        Tools.run("javac", "-p", libraries, "-d", classes, descriptor, main);
        assertThat(tandem("run", "-n", 2, "-p", classes, "-m", "course/course.Main")
                        .run()
                        .succeeded()
                        .stdoutLines())
                .containsExactlyInAnyOrder("0", "1");
        Path beside = Files.writeString(
                folder.resolve("Beside.java"), Files.readString(main).replace("package course;", ""));
        assertThat(tandem("run", "-n", 1, "-p", classes, "--add-modules", "course", beside)
                        .run())
                .isEqualTo(new Outcome(0, "0\n", ""));
    }

    @Test
    @Tag("long")
    void aSourceFileBesideModulesIsLentANetty() {
        Path source = Command.CHECKOUT.resolve("it-tests/src/test/libraries/NoLibraries.java");
        assertThat(tandem("run", "-n", 1, "-p", modules, "--add-modules", "example.ring", source)
                        .in(folder)
                        .run())
                .isEqualTo(new Outcome(0, "8 42\n", ""));
    }

    @Test
    @Tag("long")
    void aLinkedImageRunsTwoRanksWithNoFlagAndNoWarning() throws IOException {
        Path image = folder.resolve("image");
        Tools.run(
                "jlink",
                "-p",
                LIB + ":" + modules,
                "--add-modules",
                "example.ring",
                "--launcher",
                "ring=" + RING,
                "--output",
                image);
        for (String transport : new String[] {"shm", "tcp"}) {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            try (Running first = rank(image, 0, port, transport);
                    Running second = rank(image, 1, port, transport)) {
                assertThat(first.await()).isEqualTo(new Outcome(0, RESULT + "[]\n", ""));
                assertThat(second.await()).isEqualTo(new Outcome(0, "", ""));
            }
        }
    }

    private static Running rank(Path image, int rank, int port, String transport) {
        return Command.of(image.resolve("bin/ring"))
                .variable("TANDEM_RANK", rank)
                .variable("TANDEM_SIZE", 2)
                .variable("TANDEM_COORDINATOR", "127.0.0.1:" + port)
                .variable("TANDEM_SECRET", "the secret of one test")
                .variable("TANDEM_TRANSPORT", transport)
                .start();
    }
}
