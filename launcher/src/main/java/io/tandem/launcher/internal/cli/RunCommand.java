package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.LaunchException;
import io.tandem.launcher.internal.job.Job;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.program.ClassPath;
import io.tandem.launcher.internal.program.CompiledSource;
import io.tandem.launcher.internal.program.Dialect;
import io.tandem.launcher.internal.program.DialectSearch;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import io.tandem.launcher.internal.program.Program.Origin;
import io.tandem.launcher.internal.program.SpareNetty;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code tandem run}. */
final class RunCommand {
    private RunCommand() {}

    static int run(RunLine line) {
        JobSettings settings = line.options().settings(System.getenv());
        Program program = program(
                line,
                line.options().dialect(),
                () -> ClassPath.parse(System.getenv().getOrDefault("CLASSPATH", ".")));
        Installation installation = Installation.current();
        return Job.run(
                settings,
                program.withSpareNetty(installation),
                command -> spawned(command, program).withSpareNetty(installation),
                installation,
                Streams.standard());
    }

    private static Program spawned(List<String> command, Program parent) {
        try {
            RunLine line = RunLine.parse(command);
            for (LaunchOption option : LaunchOption.values()) {
                if (line.options().has(option) && !option.isForRunAlone()) {
                    throw new UsageException(option + " is an option of the launcher's, not of a program's");
                }
            }
            Optional<Dialect> inherited = Optional.of(parent.dialect()).filter(Dialect.MPJ::equals);
            Program own = program(line, line.options().dialect().or(() -> inherited), parent::classPath);
            return new Program(
                            own.mainClass(),
                            concat(own.classPath(), parent.classPath()),
                            concat(parent.jvmOptions(), own.jvmOptions()),
                            own.arguments(),
                            Origin.USER)
                    .in(own.dialect());
        } catch (UsageException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }

    private static Program program(RunLine line, Optional<Dialect> chosen, Supplier<List<Path>> usualClassPath) {
        Optional<String> classPath = line.options().text(LaunchOption.CLASS_PATH);
        Optional<String> jar = line.options().text(LaunchOption.JAR);
        if (jar.isPresent()) {
            List<Path> others = classPath.map(ClassPath::parse).orElse(List.of());
            return inDialect(Program.ofJar(Path.of(jar.get()), others, line.jvmOptions(), line.arguments()), chosen);
        }
        String name = line.name();
        if (name == null) {
            throw new UsageException("name a program: a class, a .java file, or -jar FILE");
        }
        if (name.endsWith(".jar") || name.endsWith(".class")) {
            throw new UsageException(
                    "to run " + name + ", write " + (name.endsWith(".jar") ? "-jar before it" : "its class's name"));
        }
        List<Path> entries = classPath.map(ClassPath::parse).orElseGet(usualClassPath);
        if (!name.endsWith(".java")) {
            return inDialect(new Program(name, entries, line.jvmOptions(), line.arguments(), Origin.USER), chosen);
        }
        Installation installation = Installation.current();
        List<Path> others = SpareNetty.after(entries, installation);
        CompiledSource compiled = CompiledSource.of(
                Path.of(name), chosen, dialect -> concat(installation.libraries(dialect), others), line.jvmOptions());
        List<Path> withClasses = concat(List.of(compiled.classes()), entries);
        Program program =
                new Program(compiled.mainClass(), withClasses, line.jvmOptions(), line.arguments(), Origin.USER);
        return inDialect(program.in(compiled.dialect()), chosen);
    }

    private static Program inDialect(Program program, Optional<Dialect> chosen) {
        return program.in(chosen.or(() -> DialectSearch.of(program.mainClass(), program.classPath()))
                .orElse(program.dialect()));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
