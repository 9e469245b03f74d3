package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.jar.Attributes;
import java.util.stream.Stream;

/**
 * What the ranks run.
 *
 * @param classPath what follows the {@link Installation#rankClassPath rank's own class path}
 * @param later other programs, by the rank from which on each takes this one's place
 */
public record Program(
        String mainClass,
        List<Path> classPath,
        List<String> jvmOptions,
        List<String> arguments,
        Origin origin,
        ModulePath modulePath,
        SortedMap<Integer, Program> later) {
    public Program(
            String mainClass, List<Path> classPath, List<String> jvmOptions, List<String> arguments, Origin origin) {
        this(mainClass, classPath, jvmOptions, arguments, origin, ModulePath.NONE, Collections.emptySortedMap());
    }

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

    public Program followedBy(SortedMap<Integer, Program> others) {
        return new Program(mainClass, classPath, jvmOptions, arguments, origin, modulePath, others);
    }

    public Program on(ModulePath modules) {
        return new Program(mainClass, classPath, jvmOptions, arguments, origin, modules, later);
    }

    /** Returns the jars and folders of its modules and then of its class path. */
    public List<Path> code() {
        return Stream.concat(modulePath.entries().stream(), classPath.stream()).toList();
    }

    public List<String> mainAndArguments() {
        return Stream.concat(Stream.of(mainClass), arguments.stream()).toList();
    }

    public Dialect dialect() {
        return Dialect.of(jvmOptions);
    }

    public Program in(Dialect dialect) {
        if (dialect == dialect()) {
            return this;
        }
        return with(dialect.jvmOption());
    }

    private Program with(String jvmOption) {
        List<String> options = new ArrayList<>(jvmOptions);
        options.add(jvmOption);
        return new Program(mainClass, classPath, options, arguments, origin, modulePath, later);
    }

    /** The start-up cache is recorded with an empty class path, which must stay so in order to suit every other. */
    public Program withSpareNetty(Installation installation) {
        if (!modulePath.isEmpty()) {
            return SpareNetty.isIn(code())
                    ? this
                    : on(modulePath.followedBy(installation.netty())).with("--add-modules=io.netty.buffer");
        }
        List<Path> entries = classPath.isEmpty() ? classPath : SpareNetty.after(classPath, installation);
        return new Program(mainClass, entries, jvmOptions, arguments, origin, modulePath, later);
    }
}
