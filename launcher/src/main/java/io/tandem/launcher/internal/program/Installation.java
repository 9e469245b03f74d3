package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tandem's jars: in {@code lib} those that programs use, in {@code lib/mpj} the other package {@code mpi}, in {@code
 * lib/netty} a Netty for programs that have none, and in {@code lib/tools} those of the command alone.
 */
public record Installation(Path lib) {
    public static Installation current() {
        String lib = System.getProperty("tandem.lib");
        if (lib == null) {
            throw new LaunchException("start the launcher through bin/tandem");
        }
        return new Installation(Path.of(lib));
    }

    /** Returns the jars that a program compiles and runs against. */
    public List<Path> libraries(Dialect dialect) {
        if (dialect == Dialect.OPENMPI) {
            return jarsIn(lib);
        }
        Stream<Path> shared =
                jarsIn(lib).stream().filter(jar -> !jar.getFileName().toString().startsWith("tandem-compat"));
        return Stream.concat(shared, jarsIn(lib.resolve("mpj")).stream()).toList();
    }

    /** Returns the Netty for callers of {@code PoolBuffer.byteBuf()}. Tandem's links use a relocated one. */
    public List<Path> netty() {
        return jarsIn(lib.resolve("netty"));
    }

    /** Returns the libraries and the jar of the rank's wrapper. */
    public List<Path> rankClassPath(Dialect dialect) {
        return joined(libraries(dialect), List.of(launcherJar()));
    }

    /** Returns the class path of a program's ranks. */
    public List<Path> classPathOf(Program program) {
        return joined(
                program.modulePath().isEmpty() ? rankClassPath(program.dialect()) : List.of(launcherJar()),
                program.classPath());
    }

    /** Returns the module path of a program's ranks, which is empty unless the program has one. */
    public List<Path> modulePathOf(Program program) {
        return program.modulePath().isEmpty()
                ? List.of()
                : joined(libraries(program.dialect()), program.modulePath().entries());
    }

    /** Returns the other jars that Tandem's own programs need. */
    public List<Path> tools() {
        return jarsIn(lib.resolve("tools")).stream()
                .filter(jar -> !isLauncher(jar))
                .toList();
    }

    public Path launcherJar() {
        return jarsIn(lib.resolve("tools")).stream()
                .filter(Installation::isLauncher)
                .findFirst()
                .orElseThrow(() -> new LaunchException("the launcher's jar is missing from " + lib));
    }

    private static List<Path> joined(List<Path> tandems, List<Path> others) {
        return Stream.concat(tandems.stream(), others.stream()).distinct().toList();
    }

    private static boolean isLauncher(Path jar) {
        return jar.getFileName().toString().startsWith("tandem-launcher");
    }

    static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            file.toString().endsWith(".jar") || file.toString().endsWith(".JAR"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new LaunchException("cannot list the jars in " + folder, e);
        }
    }
}
