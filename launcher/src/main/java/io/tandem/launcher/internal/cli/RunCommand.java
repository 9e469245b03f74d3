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
import io.tandem.launcher.internal.program.ModulePath;
import io.tandem.launcher.internal.program.Program;
import io.tandem.launcher.internal.program.Program.Origin;
import io.tandem.launcher.internal.program.SpareNetty;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code tandem run}. */
final class RunCommand {
    /** Where {@code MPI.APPNUM} finds which of a job's programs a rank runs. */
    private static final String PROGRAM_NUMBER = "-Dtandem.mpi.appnum=";

    private static final String ABOUT_COLONS =
            "; a lone colon begins another program, and '\\:' is one for the program";

    private RunCommand() {}

    static int run(List<RunLine> lines) {
        RunLine first = lines.getFirst();
        lines.stream().skip(1).forEach(RunCommand::checkLater);
        LaunchOptions options = first.options();
        if (lines.size() > 1) {
            options = options.withRanks(
                    lines.stream().mapToInt(RunCommand::ranksOf).sum());
        }
        JobSettings settings = options.settings(System.getenv());
        Supplier<List<Path>> classPath = () -> ClassPath.parse(first.options()
                .text(LaunchOption.CLASS_PATH)
                .orElseGet(() -> System.getenv().getOrDefault("CLASSPATH", ".")));
        Program program = program(first, first.options().dialect(), classPath, ModulePath.NONE);
        Installation installation = Installation.current();
        SortedMap<Integer, Program> later = new TreeMap<>();
        for (int i = 1, rank = ranksOf(first); i < lines.size(); rank += ranksOf(lines.get(i++))) {
            RunLine line = lines.get(i);
            List<String> jvmOptions =
                    concat(concat(first.jvmOptions(), List.of(PROGRAM_NUMBER + i)), line.jvmOptions());
            Program next = program(
                    new RunLine(line.options(), jvmOptions, line.name(), line.arguments(), null),
                    line.options().dialect().or(first.options()::dialect),
                    classPath,
                    program.modulePath());
            later.put(rank, next.withSpareNetty(installation));
        }
        return Job.run(
                settings,
                program.withSpareNetty(installation).followedBy(later),
                command -> spawned(command, program).withSpareNetty(installation),
                installation,
                Streams.standard());
    }

    /** Each of several programs has one rank, unless it asks for more. */
    private static int ranksOf(RunLine line) {
        return line.options().count(LaunchOption.RANKS).orElse(1);
    }

    private static void checkLater(RunLine line) {
        if (line.name() == null
                && !line.options().has(LaunchOption.JAR)
                && !line.options().has(LaunchOption.MODULE)) {
            throw new UsageException("no program follows the colon" + ABOUT_COLONS);
        }
        for (LaunchOption option : LaunchOption.values()) {
            if (line.options().has(option) && !option.isForOneProgram()) {
                throw new UsageException(option + " holds for the whole job, so give it before the first program");
            }
        }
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
            Program own =
                    program(line, line.options().dialect().or(() -> inherited), parent::classPath, parent.modulePath());
            return new Program(
                            own.mainClass(),
                            concat(own.classPath(), parent.classPath()),
                            concat(parent.jvmOptions(), own.jvmOptions()),
                            own.arguments(),
                            Origin.USER)
                    .on(own.modulePath())
                    .in(own.dialect());
        } catch (UsageException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }

    private static Program program(
            RunLine line, Optional<Dialect> chosen, Supplier<List<Path>> usualClassPath, ModulePath usualModules) {
        Optional<List<Path>> classPath =
                line.options().text(LaunchOption.CLASS_PATH).map(ClassPath::parse);
        ModulePath modules = line.options()
                .text(LaunchOption.MODULE_PATH)
                .map(ModulePath::parse)
                .orElse(usualModules);
        Optional<String> jar = line.options().text(LaunchOption.JAR);
        Optional<String> module = line.options().text(LaunchOption.MODULE);
        List<Path> given = classPath.orElse(List.of());
        if (jar.isPresent()) {
            return inDialect(
                    Program.ofJar(Path.of(jar.get()), given, line.jvmOptions(), line.arguments())
                            .on(modules),
                    chosen);
        }
        if (module.isPresent()) {
            return inDialect(modules.program(module.get(), given, line.jvmOptions(), line.arguments()), chosen);
        }
        String name = line.name();
        if (name == null || name.equals(":")) {
            throw new UsageException("name a program: a class, a .java file, -jar FILE or -m MODULE");
        }
        if (name.endsWith(".jar") || name.endsWith(".class")) {
            throw new UsageException(
                    "to run " + name + ", write " + (name.endsWith(".jar") ? "-jar before it" : "its class's name"));
        }
        List<Path> entries = classPath.orElseGet(usualClassPath);
        if (name.endsWith(".java")) {
            return compiled(Path.of(name), line, chosen, entries, modules);
        }
        List<String> jvmOptions = concat(modules.toStart(name), line.jvmOptions());
        return inDialect(new Program(name, entries, jvmOptions, line.arguments(), Origin.USER).on(modules), chosen);
    }

    private static Program compiled(
            Path file, RunLine line, Optional<Dialect> chosen, List<Path> classPath, ModulePath modules) {
        Installation installation = Installation.current();
        List<Path> others = SpareNetty.after(classPath, installation);
        Function<Dialect, List<String>> options = _ -> line.jvmOptions();
        if (!modules.isEmpty()) {
            Program lent = new Program("", classPath, line.jvmOptions(), List.of(), Origin.USER)
                    .on(modules)
                    .withSpareNetty(installation);
            options = dialect -> {
                List<Path> all = concat(
                        installation.libraries(dialect), lent.modulePath().entries());
                return concat(
                        List.of("--module-path=" + ClassPath.join(all), ModulePath.READS_CLASS_PATH),
                        lent.jvmOptions());
            };
        }
        CompiledSource compiled =
                CompiledSource.of(file, chosen, dialect -> concat(installation.libraries(dialect), others), options);
        List<Path> withClasses = concat(List.of(compiled.classes()), classPath);
        Program program =
                new Program(compiled.mainClass(), withClasses, line.jvmOptions(), line.arguments(), Origin.USER);
        return inDialect(program.on(modules).in(compiled.dialect()), chosen);
    }

    private static Program inDialect(Program program, Optional<Dialect> chosen) {
        return program.in(chosen.or(() -> DialectSearch.of(program.mainClass(), program.code()))
                .orElse(program.dialect()));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
