package io.tandem.launcher.internal.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import io.tandem.launcher.internal.Folders;
import io.tandem.launcher.internal.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** A program given as a source file, compiled once for all ranks. Its classes last until the launcher exits. */
public record CompiledSource(String mainClass, Path classes, Dialect dialect) {
    private static final List<String> OPTIONS_FOR_BOTH_TOOLS =
            List.of("--module-path=", "--add-modules=", "--add-exports=", "--add-reads=");

    /** Only saves a compilation: a wrong guess is followed by the other dialect. */
    private static final Pattern LOOKS_LIKE_MPJ = Pattern.compile("COMM_WORLD\\s*\\.\\s*(Rank|Size)\\s*\\(");

    /**
     * Compiles the file and those beside it that it uses, as {@code java App.java} does.
     *
     * @param chosen without one, it takes a dialect in which the file compiles
     */
    public static CompiledSource of(
            Path file,
            Optional<Dialect> chosen,
            Function<Dialect, List<Path>> classPath,
            Function<Dialect, List<String>> jvmOptions) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new LaunchException("running " + file + " needs a JDK, and this Java has no compiler");
        }
        try {
            JavaFileObject source = SourceFiles.of(file);
            Dialect dialect = chosen.orElse(
                    LOOKS_LIKE_MPJ.matcher(source.getCharContent(true)).find() ? Dialect.MPJ : Dialect.OPENMPI);
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            JavacTask parser = (JavacTask) compiler.getTask(
                    null,
                    null,
                    problems,
                    compilerOptions(classPath.apply(dialect), jvmOptions.apply(dialect)),
                    null,
                    List.of(source));
            CompilationUnitTree unit = parser.parse().iterator().next();
            requireNone(file, errorsIn(problems));

            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            Path classes = Files.createTempDirectory("tandem-classes");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(classes)));
            Function<Dialect, List<String>> compile = tried -> {
                List<String> options = compilerOptions(classPath.apply(tried), jvmOptions.apply(tried));
                options.addAll(List.of(
                        "-d",
                        classes.toString(),
                        "-sourcepath",
                        sourceRoot(file, prefix).toString()));
                DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
                try (JavaFileManager files = new SourceFiles(compiler.getStandardFileManager(found, null, null))) {
                    JavacTask task = (JavacTask) compiler.getTask(null, files, found, options, null, List.of(source));
                    SourceFiles.guardLiterals(task);
                    task.call();
                } catch (IOException e) {
                    throw new LaunchException("cannot compile " + file, e);
                }
                return errorsIn(found);
            };
            List<String> errors = compile.apply(dialect);
            if (!errors.isEmpty() && chosen.isEmpty()) {
                List<String> others = compile.apply(dialect.other());
                if (others.size() < errors.size()) {
                    dialect = dialect.other();
                    errors = others;
                }
            }
            requireNone(file, errors);
            return new CompiledSource(prefix + classWithMain(file, unit), classes, dialect);
        } catch (IOException e) {
            throw new LaunchException("cannot compile " + file, e);
        }
    }

    private static List<String> compilerOptions(List<Path> classPath, List<String> jvmOptions) {
        List<String> options =
                new ArrayList<>(List.of("-g", "-proc:none", "-Xprefer:source", "-cp", ClassPath.join(classPath)));
        for (String option : jvmOptions) {
            if (option.equals("--enable-preview")) {
                options.addAll(List.of(
                        option, "--source", String.valueOf(Runtime.version().feature())));
            } else if (OPTIONS_FOR_BOTH_TOOLS.stream().anyMatch(option::startsWith)) {
                options.add(option);
            }
        }
        return options;
    }

    private static Path sourceRoot(Path file, String packagePrefix) {
        Path folder = file.toAbsolutePath().resolveSibling("").normalize();
        Path packageFolders = Path.of(packagePrefix.replace('.', '/'));
        return !packagePrefix.isEmpty() && folder.endsWith(packageFolders)
                ? folder.resolve("../".repeat(packageFolders.getNameCount())).normalize()
                : folder;
    }

    private static String classWithMain(Path file, CompilationUnitTree unit) {
        List<ClassTree> classes = unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .toList();
        if (classes.isEmpty()) {
            throw new LaunchException(file + " declares no class");
        }
        return classes.stream()
                .filter(type -> type.getMembers().stream()
                        .anyMatch(member -> member instanceof MethodTree method
                                && method.getName().contentEquals("main")))
                .findFirst()
                .orElse(classes.getFirst())
                .getSimpleName()
                .toString();
    }

    private static List<String> errorsIn(DiagnosticCollector<JavaFileObject> problems) {
        return problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> SourceFiles.explained(problem.toString()))
                .toList();
    }

    private static void requireNone(Path file, List<String> errors) {
        if (!errors.isEmpty()) {
            throw new LaunchException(file + " does not compile:\n" + String.join("\n", errors));
        }
    }
}
