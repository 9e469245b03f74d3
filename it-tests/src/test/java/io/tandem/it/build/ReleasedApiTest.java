package io.tandem.it.build;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import io.tandem.it.support.Tools;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasAccessModifier;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javassist.CtClass;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has japicmp compare the public packages with those of the last release, which it takes from git's history. */
@Tag("ci")
class ReleasedApiTest {
    private static final String RELEASED = "bf96234cc56d43e0b56057d0876ada1fedcb86fc";
    private static final List<String> PUBLIC_FOLDERS = List.of(
            "runtime/src/main/java/io/tandem", "cannon/src/main/java/io/tandem/cannon", "compat/src/main/java/mpi");

    private static List<JApiCmpArchive> released;
    private static List<JApiCmpArchive> current;

    /** Compiles the public classes alone, in a tenth of the time that Maven takes for the release. */
    @BeforeAll
    static void buildTheRelease(@TempDir Path folder) throws IOException {
        Path sources = folder.resolve("sources.tar");
        Command.of("git", "archive", "-o", sources, RELEASED, "*/src/main/java/*")
                .in(Command.CHECKOUT)
                .run()
                .succeeded();
        Command.of("tar", "xf", sources).in(folder).run().succeeded();
        List<String> roots = Stream.of("transport", "collectives", "runtime", "cannon", "compat")
                .map(module -> folder.resolve(module + "/src/main/java").toString())
                .toList();
        Path classes = folder.resolve("classes");
        List<Object> arguments =
                new ArrayList<>(List.of("-d", classes, "-proc:none", "-implicit:none", "-Xprefer:source"));
        arguments.addAll(List.of(
                "--add-modules", "jdk.incubator.vector", "-sourcepath", String.join(File.pathSeparator, roots)));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        for (String name : PUBLIC_FOLDERS) {
            arguments.addAll(filesIn(folder.resolve(name), ".java"));
        }
        Tools.run("javac", arguments.toArray());
        Path jar = folder.resolve("released.jar");
        Tools.run("jar", "-cf", jar, "-C", classes, ".");
        released = List.of(new JApiCmpArchive(jar.toFile(), "released"));
        current = filesIn(Command.RELEASE.resolve("lib"), ".jar").stream()
                .filter(file -> file.getFileName().toString().matches("tandem-(runtime|cannon|compat)-.*"))
                .map(file -> new JApiCmpArchive(file.toFile(), "current"))
                .toList();
    }

    @Test
    void whatCompiledOrRanAgainstTheReleaseStillDoes() {
        assertThat(breaksBetween(released, current)).isEmpty();
    }

    @Test
    void goingBackToTheReleaseWouldBeCaught() {
        assertThat(breaksBetween(current, released))
                .contains("io.tandem.Graph: CLASS_REMOVED", "io.tandem.Tandem.runAsRanks: METHOD_REMOVED");
    }

    private static List<String> breaksBetween(List<JApiCmpArchive> before, List<JApiCmpArchive> after) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.getFilters().getExcludes().add(new JavadocLikePackageFilter("*.internal", false));
        options.getFilters().getExcludes().add(new JavadocLikePackageFilter("*.shaded", false));
        List<String> breaks = new ArrayList<>();
        for (JApiClass type : new JarArchiveComparator(options).compare(before, after)) {
            if (isPublic(type.getOldClass())) {
                String name = type.getFullyQualifiedName();
                note(name, type, breaks);
                type.getConstructors().forEach(member -> note(name + ".<init>", member, breaks));
                type.getMethods().forEach(member -> note(name + "." + member.getName(), member, breaks));
                type.getFields().forEach(member -> note(name + "." + member.getName(), member, breaks));
                type.getInterfaces().forEach(member -> note(name + " implements", member, breaks));
                // No program can name a superclass that is not public.
                if (isPublic(type.getSuperclass().getOldSuperclass())) {
                    note(name + " extends", type.getSuperclass(), breaks);
                }
            }
        }
        return breaks;
    }

    private static boolean isPublic(Optional<CtClass> type) {
        return type.isPresent() && Modifier.isPublic(type.get().getModifiers());
    }

    private static void note(String name, JApiCompatibility part, List<String> breaks) {
        if (part instanceof JApiHasAccessModifier member
                && member.getAccessModifier()
                        .getOldModifier()
                        .filter(access -> access.getLevel() < AccessModifier.PROTECTED.getLevel())
                        .isPresent()) {
            return;
        }
        part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                // Programs call Tandem's interfaces, and have no need to implement them.
                .filter(change -> change.getType() != JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE)
                .forEach(change -> breaks.add(name + ": " + change.getType()));
    }

    private static List<Path> filesIn(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        }
    }
}
