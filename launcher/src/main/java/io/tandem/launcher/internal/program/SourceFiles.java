package io.tandem.launcher.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Gives the compiler a program's files as editors save them: with a byte-order mark, or comments in another encoding. */
final class SourceFiles extends ForwardingJavaFileManager<JavaFileManager> {
    /** What stands for bytes that are not UTF-8. */
    private static final String GARBLED = "\uFFFD";

    private static final String ADVICE = "the file is not UTF-8; save it as UTF-8";

    SourceFiles(JavaFileManager files) {
        super(files);
    }

    /** Returns the file of the main class, which may have any name. */
    static JavaFileObject of(Path file) {
        return new Source(file.toUri(), "");
    }

    /** Returns a compiler's complaint, with its cause if that is the encoding. */
    static String explained(String error) {
        return error.contains("'\\ufffd'") ? error + "\n  " + ADVICE : error;
    }

    /** Makes it an error for a string to be garbled. */
    static void guardLiterals(JavacTask task) {
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.PARSE) {
                    checkLiterals(event.getCompilationUnit(), Trees.instance(task));
                }
            }
        });
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        List<JavaFileObject> found = new ArrayList<>();
        for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
            boolean isProgram = location == StandardLocation.SOURCE_PATH
                    && file.getKind() == JavaFileObject.Kind.SOURCE
                    && !file.getName().endsWith("-info.java");
            found.add(isProgram ? new Source(file.toUri(), super.inferBinaryName(location, file)) : file);
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source source ? source.binaryName : super.inferBinaryName(location, file);
    }

    /** The classes run on the class path, even if an IDE has put a {@code module-info.java} among their sources. */
    @Override
    public @Nullable JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind)
            throws IOException {
        boolean hidden = kind == JavaFileObject.Kind.SOURCE && name.equals("module-info");
        return hidden ? null : super.getJavaFileForInput(location, name, kind);
    }

    private static void checkLiterals(CompilationUnitTree unit, Trees trees) {
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitLiteral(LiteralTree literal, @Nullable Void unused) {
                if (String.valueOf(literal.getValue()).contains(GARBLED) && !isUtf8(unit.getSourceFile())) {
                    trees.printMessage(Diagnostic.Kind.ERROR, ADVICE, literal, unit);
                }
                return null;
            }
        }.scan(unit, null);
    }

    private static boolean isUtf8(JavaFileObject file) {
        try {
            byte[] bytes = Files.readAllBytes(Path.of(file.toUri()));
            return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
        } catch (IOException e) {
            return false;
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String binaryName;
        private @Nullable String text;

        Source(URI file, String binaryName) {
            super(file, Kind.SOURCE);
            this.binaryName = binaryName;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            if (text == null) {
                text = new String(Files.readAllBytes(Path.of(uri)), UTF_8).replaceFirst("^\uFEFF", "");
            }
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }
}
