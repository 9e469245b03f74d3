package io.tandem.it.build;

import static org.assertj.core.api.Assertions.assertThat;

import io.tandem.it.support.Command;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks each library's descriptor against its classes, as javac would if the descriptor were not added after shading. */
class DescriptorsTest {
    private static final Path LIB = Command.RELEASE.resolve("lib");
    private static final Map<String, ModuleDescriptor> OWNERS = new HashMap<>();

    static {
        ModuleFinder.compose(ModuleFinder.ofSystem(), ModuleFinder.of(LIB, LIB.resolve("netty"))).findAll().stream()
                .map(ModuleReference::descriptor)
                .forEach(module -> module.packages().forEach(name -> OWNERS.put(name, module)));
    }

    static Stream<ModuleReference> libraries() {
        return Stream.of(LIB, LIB.resolve("mpj")).flatMap(folder -> ModuleFinder.of(folder).findAll().stream());
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void exportsItsPublicPackagesAndNoOthers(ModuleReference library) {
        ModuleDescriptor module = library.descriptor();
        assertThat(module.isAutomatic()).isFalse();
        assertThat(module.opens()).isEmpty();
        assertThat(module.exports().stream()
                        .filter(export -> !export.isQualified())
                        .map(ModuleDescriptor.Exports::source))
                .containsExactlyInAnyOrderElementsOf(module.packages().stream()
                        .filter(name -> !name.matches(".*\\.(internal|shaded)\\b.*"))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void canReachAllThatItsClassesName(ModuleReference library) throws IOException {
        ModuleDescriptor module = library.descriptor();
        List<String> required =
                module.requires().stream().map(ModuleDescriptor.Requires::name).toList();
        for (String name : packagesNamedBy(library)) {
            ModuleDescriptor owner = OWNERS.get(name);
            // Cannon makes itself read the incubator when it runs.
            if (owner != null && !module.packages().contains(name) && !name.equals("jdk.incubator.vector")) {
                assertThat(readThrough(required))
                        .as("modules that %s reads, for %s", module.name(), name)
                        .contains(owner.name());
                assertThat(owner.exports())
                        .as("an export of %s to %s", name, module.name())
                        .anyMatch(export -> export.source().equals(name)
                                && (!export.isQualified() || export.targets().contains(module.name())));
            }
        }
    }

    private static Stream<String> readThrough(List<String> required) {
        Stream<String> implied = OWNERS.values().stream()
                .distinct()
                .filter(module -> required.contains(module.name()))
                .flatMap(module -> module.requires().stream())
                .filter(requires -> requires.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                .map(ModuleDescriptor.Requires::name);
        return Stream.concat(required.stream(), implied);
    }

    /** Leaves out the shaded libraries, most of whose classes are never loaded. */
    private static Set<String> packagesNamedBy(ModuleReference library) throws IOException {
        Set<String> packages = new TreeSet<>();
        try (ModuleReader reader = library.open();
                Stream<String> files = reader.list()) {
            for (String file : files.filter(name -> name.endsWith(".class") && !name.contains("/shaded/"))
                    .toList()) {
                byte[] bytes = reader.open(file).orElseThrow().readAllBytes();
                for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
                    if (entry instanceof ClassEntry type && !type.asSymbol().isArray()) {
                        packages.add(type.asSymbol().packageName());
                    }
                }
            }
        }
        return packages;
    }
}
