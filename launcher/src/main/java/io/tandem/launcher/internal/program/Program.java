package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;

/**
 * What every rank runs.
 *
 * @param classPath what follows the {@link Installation#rankClassPath rank's own class path}
 */
public record Program(
        String mainClass, List<Path> classPath, List<String> jvmOptions, List<String> arguments, Origin origin) {

    /** Whose program it is. */
    public enum Origin {
        USER,
        /** Tandem's own. It reads no standard input, and explains its own exit code if it has closed its session. */
        BUILT_IN,
        /** As {@link #BUILT_IN}, with file names that mean nothing outside the working directory. */
        BUILT_IN_WITH_FILES
    }

    /** Returns the program that {@code java -jar} would run, with {@code classPath} after the jar's own. */
    public static Program ofJar(Path jar, List<Path> classPath, List<String> jvmOptions, List<String> arguments) {
        Attributes manifest = ClassPath.manifestOf(jar);
        List<String> mainClass = ClassPath.words(manifest, "Main-Class");
        if (mainClass.isEmpty()) {
            throw new LaunchException(jar + " names no Main-Class; run it as -cp " + jar + " CLASS");
        }
        List<String> options = new ArrayList<>();
        ClassPath.words(manifest, "Add-Opens").forEach(name -> options.add("--add-opens=" + name + "=ALL-UNNAMED"));
        ClassPath.words(manifest, "Add-Exports").forEach(name -> options.add("--add-exports=" + name + "=ALL-UNNAMED"));
        options.addAll(jvmOptions);
        List<Path> entries = new ArrayList<>(ClassPath.ofJar(jar));
        entries.addAll(classPath);
        return new Program(mainClass.getFirst(), entries, options, arguments, Origin.USER);
    }

    public Dialect dialect() {
        return Dialect.of(jvmOptions);
    }

    public Program in(Dialect dialect) {
        if (dialect == dialect()) {
            return this;
        }
        List<String> options = new ArrayList<>(jvmOptions);
        options.add(dialect.jvmOption());
        return new Program(mainClass, classPath, options, arguments, origin);
    }

    /** The start-up cache is recorded with an empty class path, which must stay so in order to suit every other. */
    public Program withSpareNetty(Installation installation) {
        return classPath.isEmpty()
                ? this
                : new Program(mainClass, SpareNetty.after(classPath, installation), jvmOptions, arguments, origin);
    }
}
