package io.tandem.launcher.internal.program;

import io.tandem.launcher.internal.LaunchException;
import java.io.File;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A program's modules. With any, Tandem's libraries are modules too, and only the rank's wrapper is on the class path. */
public record ModulePath(List<ModuleReference> modules) {
    public static final ModulePath NONE = new ModulePath(List.of());

    /** For a Netty on the class path. */
    public static final String READS_CLASS_PATH = "--add-reads=io.tandem=ALL-UNNAMED";

    /** The module that calls a program's {@code main}. */
    private static final String RUNTIME = "io.tandem";

    /** What the libraries need beyond the flags that every rank has, which reach the class path alone. */
    private static final List<String> FOR_LIBRARIES = List.of(
            "--add-modules=io.tandem.values,io.tandem.cannon,mpi",
            "--enable-native-access=io.tandem.transport,io.tandem.ucx",
            "--add-opens=java.base/java.lang=io.tandem",
            // For the wrapper.
            "--add-exports=io.tandem/io.tandem.internal.launch=ALL-UNNAMED",
            "--add-exports=io.tandem/io.tandem.internal.news=ALL-UNNAMED",
            READS_CLASS_PATH);

    /** Reads a module path as {@code java} does: each entry is a module or a folder of them. */
    public static ModulePath parse(String modulePath) {
        try {
            return NONE.followedBy(Stream.of(modulePath.split(File.pathSeparator))
                    .map(Path::of)
                    .toList());
        } catch (InvalidPathException e) {
            throw new LaunchException("the module path's entry \"" + e.getInput() + "\" is not a path");
        }
    }

    ModulePath followedBy(List<Path> entries) {
        try {
            Stream<ModuleReference> found = ModuleFinder.of(entries.toArray(Path[]::new)).findAll().stream()
                    .sorted(Comparator.comparing(ModuleReference::descriptor));
            return new ModulePath(Stream.concat(modules.stream(), found).toList());
        } catch (FindException e) {
            throw new LaunchException("cannot use the module path: " + e.getMessage()
                    + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()));
        }
    }

    public boolean isEmpty() {
        return modules.isEmpty();
    }

    /** Returns the jar or folder of each module. */
    public List<Path> entries() {
        return modules.stream()
                .map(module -> Path.of(module.location().orElseThrow()).normalize())
                .toList();
    }

    /** Returns the program that {@code java -m} would run for {@code MODULE} or {@code MODULE/CLASS}. */
    public Program program(String name, List<Path> classPath, List<String> jvmOptions, List<String> arguments) {
        String[] parts = name.split("/", 2);
        ModuleDescriptor module = descriptors()
                .filter(candidate -> candidate.name().equals(parts[0]))
                .findFirst()
                .orElseThrow(() -> new LaunchException("cannot find the module " + parts[0]
                        + "; give its name, and the folder or jar that holds it with -p"));
        String mainClass = parts.length == 2
                ? parts[1]
                : module.mainClass()
                        .orElseThrow(() -> new LaunchException(
                                "the module " + name + " names no main class; run it as -m " + name + "/CLASS"));
        if (!module.packages().contains(packageOf(mainClass))) {
            throw new LaunchException("cannot find the class " + mainClass + " in the module " + module.name());
        }
        List<String> options = new ArrayList<>(toStart(module, mainClass));
        options.addAll(jvmOptions);
        return new Program(mainClass, classPath, options, arguments, Program.Origin.USER).on(this);
    }

    /** Returns the options that let a class start if it is in one of these modules. */
    public List<String> toStart(String mainClass) {
        return descriptors()
                .filter(module -> module.packages().contains(packageOf(mainClass)))
                .findFirst()
                .map(module -> toStart(module, mainClass))
                .orElse(List.of());
    }

    /** Returns a rank's options, given where its host has Tandem's libraries and then the program's modules. */
    public static List<String> jvmOptions(List<String> entries) {
        return Stream.concat(
                        Stream.of("--module-path=" + String.join(File.pathSeparator, entries)), FOR_LIBRARIES.stream())
                .toList();
    }

    private static List<String> toStart(ModuleDescriptor module, String mainClass) {
        return List.of(
                "--add-modules=" + module.name(),
                "--add-opens=" + module.name() + "/" + packageOf(mainClass) + "=" + RUNTIME);
    }

    private Stream<ModuleDescriptor> descriptors() {
        return modules.stream().map(ModuleReference::descriptor);
    }

    private static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }
}
