package io.tandem.it.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Npy;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles the Java of every page, runs the programs and follows the links. {@link Snippet} says what a fragment may use. */
class DocsTest {
    private static final int PLATE = 60;
    private static final Path DOCS = Command.CHECKOUT.resolve("docs");
    private static final Pattern SOURCE_FILE = Pattern.compile("`([a-z]+/[A-Z]\\w+)`");

    /** Marks a block that needs a library which only its own build has, as in {@code <!-- from examples/Main.java -->}. */
    private static final String FROM = "from ";

    private static Path classes;
    private static List<String> errors;

    @BeforeAll
    static void compileTheManual(@TempDir Path folder) throws IOException {
        classes = folder;
        errors = errorsIn(pages(), folder);
    }

    @Test
    void everyBlockOfJavaCompiles() {
        assertThat(errors).isEmpty();
    }

    @Test
    void aBlockThatDoesNotCompileIsNamedByItsPageAndLine(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("planted.md"), """
            ```java
            world.barrier();
            world.barier();
            ```
            <!-- given int peer; -->
            ```java
            import java.sql.Time;

            use(peer, Time.class, stranger);
            ```
            ```java
            import io.tandem.*;
            void main() { world.barrier(); }
            ```
            <!-- from README.md -->
            ```java
            neverWritten();
            ```
            """);
        assertThat(errorsIn(List.of(Page.read(page)), folder))
                .map(error -> error.substring(0, error.indexOf(": ")))
                .containsExactlyInAnyOrder("planted.md:3", "planted.md:9", "planted.md:13", "planted.md:17");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    void aProgramPrintsWhatItsPageSays(Page.Block program, @TempDir Path folder) throws Exception {
        assertThat(printedBy(program, 4, folder.resolve("saved"))).isEqualTo(outputAfter(program, 0));
    }

    @Test
    void theFirstProgramRunsAsTheReadmeSays(@TempDir Path folder) throws IOException {
        Page.Block ring = programOn("README.md");
        Files.writeString(folder.resolve("Ring.java"), ring.text());
        assertThat(Command.tandem("run", "-n", 4, "Ring.java").in(folder).run())
                .isEqualTo(new Outcome(0, outputAfter(ring, 0), ""));
    }

    @Test
    void theHeatStencilGoesOnFromItsCheckpointOnAnotherNumberOfRanks(@TempDir Path folder) throws Exception {
        Page.Block heat = programOn("halos.md");
        Path checkpoint = folder.resolve("heat.npy");
        printedBy(heat, 4, checkpoint);
        assertThat(printedBy(heat, 3, checkpoint)).isEqualTo(outputAfter(heat, 1));

        double[][] saved = new double[PLATE][PLATE];
        long[] shape = {PLATE, PLATE};
        Tandem.runLocal(1, alone -> Npy.read(alone.world(), checkpoint, shape, new long[2], shape, Span.of(saved)));
        assertThat(saved).isDeepEqualTo(plateAfter(100));
    }

    @Test
    void theCheckpointRecipeGoesOnFromItsLastStep(@TempDir Path folder) throws Exception {
        Page.Block program = programOn("checkpoints.md");
        printedBy(program, 4, folder);
        assertThat(printedBy(program, 3, folder)).isEqualTo(outputAfter(program, 1));
    }

    @Test
    void linksLeadToFilesAndHeadings() throws IOException {
        Stream<Page> others =
                Stream.of("CHANGELOG.md", "yardstick/README.md").map(name -> Page.read(Command.CHECKOUT.resolve(name)));
        assertThat(Stream.concat(pages().stream(), others).flatMap(page -> page.deadLinks().stream()))
                .isEmpty();
    }

    @Test
    void aDeadLinkIsNamedByItsPageAndLine(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("planted.md"), """
            # A `rank`'s end
            ```sh
            # comment [a](code.md)
            ```
            [good](#a-ranks-end), [file](gone.md)
            [heading](planted.md#comment)
            """);
        assertThat(Page.read(page).deadLinks())
                .containsExactly("planted.md:5: (gone.md)", "planted.md:6: (planted.md#comment)");
    }

    @Test
    void theTourNamesFilesThatExist() throws IOException {
        List<Path> roots = List.of(
                Command.CHECKOUT.resolve("runtime/src/main/java/io/tandem/internal"),
                Command.CHECKOUT.resolve("transport/src/main/java/io/tandem/transport/internal"),
                Command.CHECKOUT.resolve("launcher/src/main/java/io/tandem/launcher/internal"));
        assertThat(SOURCE_FILE
                        .matcher(Files.readString(DOCS.resolve("architecture.md")))
                        .results()
                        .map(name -> name.group(1) + ".java"))
                .isNotEmpty()
                .allMatch(file -> roots.stream().anyMatch(root -> Files.exists(root.resolve(file))));
    }

    private static List<Page> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(DOCS)) {
            return Stream.concat(Stream.of(Command.CHECKOUT.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::read)
                    .toList();
        }
    }

    private static Stream<Page.Block> javaOn(List<Page> pages) {
        return pages.stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> block.language().equalsIgnoreCase("java"));
    }

    /** Returns the programs whose output is the next block on their page. */
    static Stream<Page.Block> programs() throws IOException {
        return javaOn(pages())
                .filter(block -> new Snippet(block).isCompactProgram())
                .filter(block -> blocksAfter(block)
                        .limit(1)
                        .anyMatch(next -> next.language().equals("text")));
    }

    private static Page.Block programOn(String page) throws IOException {
        return programs()
                .filter(block -> block.page().file().endsWith(page))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Page.Block> blocksAfter(Page.Block block) {
        return block.page().blocks().stream().filter(other -> other.line() > block.line());
    }

    private static String outputAfter(Page.Block program, int run) {
        return blocksAfter(program).toList().get(run).text();
    }

    private static List<String> errorsIn(List<Page> pages, Path output) throws IOException {
        List<String> found = new ArrayList<>();
        List<Snippet> forMpj = new ArrayList<>();
        List<Snippet> others = new ArrayList<>();
        for (Page.Block block : javaOn(pages).toList()) {
            if (block.note().startsWith(FROM)) {
                found.addAll(linesNotIn(block.note().substring(FROM.length()), block));
            } else {
                (block.page().file().endsWith("mpj.md") ? forMpj : others).add(new Snippet(block));
            }
        }
        // Both dialects are package mpi, so no class path can hold the two.
        found.addAll(compile(others, "tandem-compat", output));
        found.addAll(compile(forMpj, "tandem-mpj", output));
        return found;
    }

    private static List<String> linesNotIn(String file, Page.Block excerpt) throws IOException {
        // The formatter may wrap a line elsewhere than the page does.
        String original = Files.readString(Command.CHECKOUT.resolve(file)).replaceAll("\\s", "");
        return excerpt.text()
                .lines()
                .map(String::strip)
                .filter(line -> !original.contains(line.replaceAll("\\s", "")))
                .map(line -> excerpt + ": " + file + " has no line " + line)
                .toList();
    }

    private static List<String> compile(List<Snippet> snippets, String dialect, Path output) throws IOException {
        if (snippets.isEmpty()) {
            return List.of();
        }
        String classPath = jarOf(dialect) + File.pathSeparator + System.getProperty("java.class.path");
        List<String> options = List.of("-proc:none", "-implicit:none", "-cp", classPath, "-d", output.toString());
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, problems, options, null, snippets)
                .call();
        return problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> problem.getSource() instanceof Snippet snippet
                        ? snippet.block().page() + ":" + problem.getLineNumber() + ": "
                                + problem.getMessage(Locale.ROOT)
                        : problem.toString())
                .toList();
    }

    private static Path jarOf(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Command.RELEASE.resolve("lib"))) {
            return files.filter(file -> file.getFileName().toString().startsWith(module))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Runs a program on ranks that are threads. If it takes arguments, it gets a place to save its work. */
    private static String printedBy(Page.Block program, int ranks, Path saved) throws Exception {
        assertThat(errors).as("the compiler's errors").isEmpty();
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Class<?> type = loader.loadClass(new Snippet(program).name());
            Constructor<?> constructor = type.getDeclaredConstructor();
            Method main = Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> method.getName().equals("main"))
                    .findFirst()
                    .orElseThrow();
            constructor.setAccessible(true);
            main.setAccessible(true);
            Object[] arguments =
                    main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[] {saved.toString()}};
            System.setOut(new PrintStream(printed, true, UTF_8));
            Tandem.runLocal(ranks, _ -> main.invoke(constructor.newInstance(), arguments));
        } finally {
            System.setOut(console);
        }
        return printed.toString(UTF_8);
    }

    private static double[][] plateAfter(int steps) {
        double[][] plate = new double[PLATE][PLATE];
        for (int step = 0; step < steps; step++) {
            double[][] old = plate;
            plate = new double[PLATE][PLATE];
            for (int i = 0; i < PLATE; i++) {
                for (int j = 0; j < PLATE; j++) {
                    double vertical = (i == 0 ? 100 : old[i - 1][j]) + (i + 1 == PLATE ? 0 : old[i + 1][j]);
                    plate[i][j] = (vertical + (j == 0 ? 0 : old[i][j - 1]) + (j + 1 == PLATE ? 0 : old[i][j + 1])) / 4;
                }
            }
        }
        return plate;
    }
}
