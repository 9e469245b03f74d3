package io.tandem.it.launch;

import static io.tandem.it.support.Command.tandem;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.it.support.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program keeps its own libraries. The ranks talk over TCP, so that Tandem's Netty is at work beside the program's. */
@Tag("long")
class OwnLibrariesTest {
    private static final Path SOURCES = Command.CHECKOUT.resolve("it-tests/src/test/libraries");
    private static final Path LIBRARIES = Command.CHECKOUT.resolve("it-tests/target/own-libraries/*");
    private static final Path TANDEMS = Command.RELEASE.resolve("lib/*");
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final String LOGGED =
            "[main] INFO program - JNA 5.17.0 (b0), Netty [4.1.118.Final], serving true, sum 41";

    /** Netty 4.1 uses Unsafe, of which the JVM would warn. */
    private static final String QUIET_UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    @TempDir
    static Path classes;

    @BeforeAll
    static void compile() {
        Command.of(JDK.resolve("javac"), "-cp", TANDEMS + ":" + LIBRARIES, "-d", classes)
                .with(SOURCES.resolve("OwnLibraries.java"))
                .run()
                .succeeded();
    }

    @Test
    void underTandemRun() {
        Outcome outcome = tandem("run", "-n", 2, "--transport", "tcp", QUIET_UNSAFE)
                .with("-cp", classes + ":" + LIBRARIES, "OwnLibraries")
                .run();
        assertThat(outcome.succeeded().stderrLines()).containsExactly(LOGGED, LOGGED);
    }

    @Test
    void underPlainJavaWithTandemFirstOrLastAndNoWordFromItsNetty() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (Running first = plainJava(0, port, TANDEMS + ":" + LIBRARIES);
                Running last = plainJava(1, port, LIBRARIES + ":" + TANDEMS)) {
            for (Running rank : List.of(first, last)) {
                Outcome outcome = rank.await().succeeded();
                assertThat(outcome.stderrLines()).contains(LOGGED);
                assertThat(outcome.stderr()).contains("DEBUG io.netty.").doesNotContain("shaded");
            }
        }
    }

    @Test
    void aProgramWithoutNettyIsLentOneForByteBuf() {
        assertThat(tandem("run", "-n", 1, "-cp", classes, SOURCES.resolve("NoLibraries.java"))
                        .run())
                .isEqualTo(new Outcome(0, "8 42\n", ""));
    }

    private static Running plainJava(int rank, int port, String classPath) {
        return Command.of(JDK.resolve("java"), QUIET_UNSAFE, "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug")
                .with("-cp", classPath + ":" + classes, "OwnLibraries")
                .variable("TANDEM_RANK", rank)
                .variable("TANDEM_SIZE", 2)
                .variable("TANDEM_COORDINATOR", "127.0.0.1:" + port)
                .variable("TANDEM_SECRET", "the secret of one test")
                .variable("TANDEM_TRANSPORT", "tcp")
                .start();
    }
}
