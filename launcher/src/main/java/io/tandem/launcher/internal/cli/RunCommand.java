package io.tandem.launcher.internal.cli;

import io.tandem.launcher.internal.job.Job;
import io.tandem.launcher.internal.job.JobSettings;
import io.tandem.launcher.internal.output.Streams;
import io.tandem.launcher.internal.program.ClassPath;
import io.tandem.launcher.internal.program.CompiledSource;
import io.tandem.launcher.internal.program.Installation;
import io.tandem.launcher.internal.program.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a Java program on every rank.",
        customSynopsis = "tandem run [OPTION...] [JVM OPTION...] (CLASS | FILE.java | -jar FILE) [ARGUMENT...]",
        footer = "%nJVM options, such as -Dname=value, -Xmx2g, -ea and --add-opens, go to every rank's JVM.",
        preprocessor = JavaArguments.class)
final class RunCommand implements Callable<Integer> {
    @Mixin
    private LaunchOptions launch = new LaunchOptions();

    @Option(
            names = {"-cp", "-classpath", "--class-path"},
            paramLabel = "PATH",
            description = "The program's class path (default: CLASSPATH, or the current folder). Tandem's is added.")
    private @Nullable String classPath;

    @Option(names = JavaArguments.JAR, paramLabel = "FILE", description = "Run the main class of this jar.")
    private @Nullable Path jar;

    @Parameters(
            arity = "0..1",
            paramLabel = "PROGRAM",
            description = "A class's name or a source file. All that follows belongs to the program.")
    private @Nullable String name;

    final List<String> jvmOptions = new ArrayList<>();
    final List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() {
        JobSettings settings = launch.settings();
        Program program = jar != null ? programInJar(jar) : programNamed();
        return Job.run(settings, program, Installation.current(), Streams.standard());
    }

    private Program programInJar(Path file) {
        return Program.ofJar(file, classPath == null ? List.of() : ClassPath.parse(classPath), jvmOptions, arguments);
    }

    private Program programNamed() {
        if (name == null) {
            throw refusal("name a program: a class, a .java file, or -jar FILE");
        }
        if (name.endsWith(".jar") || name.endsWith(".class")) {
            throw refusal(
                    "to run " + name + ", write " + (name.endsWith(".jar") ? "-jar before it" : "its class's name"));
        }
        List<Path> entries = ClassPath.parse(
                Objects.requireNonNullElse(classPath, System.getenv().getOrDefault("CLASSPATH", ".")));
        if (!name.endsWith(".java")) {
            return new Program(name, entries, jvmOptions, arguments, Program.Origin.USER);
        }
        List<Path> libraries = concat(Installation.current().libraries(), entries);
        CompiledSource compiled = CompiledSource.of(Path.of(name), libraries, jvmOptions);
        List<Path> withClasses = concat(List.of(compiled.classes()), entries);
        return new Program(compiled.mainClass(), withClasses, jvmOptions, arguments, Program.Origin.USER);
    }

    private ParameterException refusal(String message) {
        return new ParameterException(launch.command().commandLine(), message);
    }

    private static List<Path> concat(List<Path> first, List<Path> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
