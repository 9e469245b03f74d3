package io.tandem.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The JDK's tools, run in this JVM. */
public final class Tools {
    private Tools() {}

    /** Fails the test, with the tool's output, unless it succeeds. */
    public static void run(String tool, Object... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int exitCode = ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(writer, writer, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(exitCode).as("%s", output).isZero();
    }

    /** Compiles the user's project, the module {@code example.ring}, into a subfolder. */
    public static void compileRing(Path modules) {
        Path sources = Command.CHECKOUT.resolve("it-tests/src/test/consumer/src/main/java");
        run(
                "javac",
                "-Xlint:all,-path",
                "-Werror",
                "-p",
                Command.RELEASE.resolve("lib"),
                "-d",
                modules,
                "--module-source-path",
                "example.ring=" + sources,
                "-m",
                "example.ring");
    }
}
