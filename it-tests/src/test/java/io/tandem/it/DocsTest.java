package io.tandem.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.Npy;
import io.tandem.Span;
import io.tandem.Tandem;
import io.tandem.it.support.Command;
import io.tandem.it.support.Outcome;
import io.tandem.launcher.internal.program.CompiledSource;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocsTest {
    private static final int PLATE = 60;
    private static final Pattern PROGRAM_AND_OUTPUT =
            Pattern.compile("```java\n(import [^`]*)```\n[^`]*?(?:`[^`\n]+`[^`]*?)*```text\n([^`]*)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]+)");
    private static final Pattern SOURCE_FILE = Pattern.compile("`([a-z]+/[A-Z]\\w+)`");

    @ParameterizedTest
    @CsvSource({"README.md, 1", "docs/tutorial.md, 6", "docs/objects.md, 1"})
    void eachProgramPrintsWhatItsPageSays(String page, int count, @TempDir Path folder) throws IOException {
        List<MatchResult> programs =
                PROGRAM_AND_OUTPUT.matcher(read(page)).results().toList();
        assertThat(programs).hasSize(count);
        for (MatchResult program : programs) {
            Path source = Files.writeString(folder.resolve("Program.java"), program.group(1));
            assertThat(Command.tandem("run", "-n", 4, source).in(folder).run())
                    .isEqualTo(new Outcome(0, program.group(2), ""));
        }
    }

    @Test
    void theHeatStencilGoesOnFromItsCheckpointOnAnotherNumberOfRanks(@TempDir Path folder) throws Exception {
        String program = PROGRAM_AND_OUTPUT
                .matcher(read("docs/tutorial.md"))
                .results()
                .map(found -> found.group(1))
                .filter(text -> text.contains("heat.npy"))
                .findFirst()
                .orElseThrow();
        Path source = Files.writeString(folder.resolve("Heat.java"), program);
        CompiledSource compiled =
                CompiledSource.of(source, Optional.empty(), _ -> List.of(Command.classPathOf(Tandem.class)), List.of());
        Path checkpoint = folder.resolve("heat.npy");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {compiled.classes().toUri().toURL()})) {
            Constructor<?> constructor = loader.loadClass(compiled.mainClass()).getDeclaredConstructor();
            Method main = constructor.getDeclaringClass().getDeclaredMethod("main", String[].class);
            constructor.setAccessible(true);
            main.setAccessible(true);
            Object arguments = new String[] {checkpoint.toString()};
            Tandem.runLocal(4, _ -> main.invoke(constructor.newInstance(), arguments));
            Tandem.runLocal(3, _ -> main.invoke(constructor.newInstance(), arguments));
        }
        double[][] saved = new double[PLATE][PLATE];
        long[] shape = {PLATE, PLATE};
        Tandem.runLocal(1, alone -> Npy.read(alone.world(), checkpoint, shape, new long[2], shape, Span.of(saved)));
        assertThat(saved).isDeepEqualTo(plateAfter(100));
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

    @Test
    void linksLeadToFiles() throws IOException {
        try (Stream<Path> docs = Files.list(Command.CHECKOUT.resolve("docs"))) {
            Stream<Path> pages = Stream.concat(Stream.of(Command.CHECKOUT.resolve("README.md")), docs);
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                LINK.matcher(Files.readString(page))
                        .results()
                        .forEach(link ->
                                assertThat(page.resolveSibling(link.group(1))).exists());
            }
        }
    }

    @Test
    void theTourNamesFilesThatExist() throws IOException {
        Path runtime = Command.CHECKOUT.resolve("runtime/src/main/java/io/tandem/internal");
        Path transport = Command.CHECKOUT.resolve("transport/src/main/java/io/tandem/transport/internal");
        assertThat(SOURCE_FILE.matcher(read("docs/architecture.md")).results().map(name -> name.group(1) + ".java"))
                .isNotEmpty()
                .allMatch(file -> Files.exists(runtime.resolve(file)) || Files.exists(transport.resolve(file)));
    }

    private static String read(String page) throws IOException {
        return Files.readString(Command.CHECKOUT.resolve(page));
    }
}
