package io.tandem.it;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.tandem.Communicator;
import io.tandem.Span;
import io.tandem.internal.engine.Engine;
import io.tandem.internal.exit.WayOut;
import io.tandem.it.support.Command;
import java.lang.reflect.Field;
import java.nio.channels.NetworkChannel;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows between the modules, and what each of them never does. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/io/tandem/shaded/"))
            .importPackages("io.tandem", "mpi");

    private static final String TRANSPORT = "io.tandem.transport..";
    private static final String UCX = "io.tandem.ucx..";
    private static final String COLLECTIVES = "io.tandem.collectives..";
    private static final String API = "io.tandem";
    private static final String INTERNALS = "io.tandem.internal..";
    private static final String DIALECTS = "io.tandem.internal.dialect";
    private static final String VALUES = "io.tandem.values..";
    private static final String CANNON = "io.tandem.cannon..";
    private static final String COMPAT = "mpi..";
    private static final String BENCH = "io.tandem.bench..";
    private static final String EXAMPLES = "io.tandem.examples..";
    private static final String LAUNCHER = "io.tandem.launcher..";

    private static final DescribedPredicate<JavaClass> NETWORKING =
            resideInAnyPackage("java.net..", "..io.netty..").or(assignableTo(NetworkChannel.class));

    @Test
    void modulesDependOnlyAlongTheArrows() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("transport")
                .definedBy(TRANSPORT)
                .layer("ucx")
                .definedBy(UCX)
                .layer("collectives")
                .definedBy(COLLECTIVES)
                .layer("runtime")
                .definedBy(API, INTERNALS)
                .layer("values")
                .definedBy(VALUES)
                .layer("cannon")
                .definedBy(CANNON)
                .layer("compat")
                .definedBy(COMPAT)
                .layer("bench")
                .definedBy(BENCH)
                .layer("examples")
                .definedBy(EXAMPLES)
                .layer("launcher")
                .definedBy(LAUNCHER)
                .whereLayer("transport")
                .mayOnlyBeAccessedByLayers("runtime", "ucx")
                .whereLayer("ucx")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("collectives")
                .mayOnlyBeAccessedByLayers("runtime")
                .whereLayer("runtime")
                .mayOnlyBeAccessedByLayers("values", "cannon", "compat", "bench", "examples", "launcher")
                .whereLayer("values")
                .mayOnlyBeAccessedByLayers("examples")
                .whereLayer("cannon")
                .mayOnlyBeAccessedByLayers("bench", "launcher")
                .whereLayer("compat")
                .mayOnlyBeAccessedByLayers("launcher")
                .whereLayer("bench")
                .mayOnlyBeAccessedByLayers("launcher")
                .whereLayer("examples")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("launcher")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "transport.", "values.", "cannon.", "bench.", "launcher."})
    void internalPackagesFormNoCycle(String module) {
        slices().matching("io.tandem." + module + "internal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    /** The codec is no door, but a class that the launcher's jar has a copy of. */
    @Test
    void theLauncherUsesInternalsOnlyThroughTheirDoors() {
        usesNoInternalsBut(
                LAUNCHER,
                "io.tandem.internal.launch",
                "io.tandem.internal.news",
                "io.tandem.internal.codec",
                "io.tandem.bench.internal.cli",
                "io.tandem.cannon.internal.cli");
    }

    @Test
    void theBenchmarksUseInternalsOnlyThroughTheirDoor() {
        usesNoInternalsBut(BENCH, "io.tandem.cannon.internal.experiment");
    }

    @Test
    void theNewsForTheLauncherBringsNoWorkingPartWithIt() {
        usesNoInternalsBut("io.tandem.internal.news", "io.tandem.internal.codec");
    }

    /** An interface is left out: its static methods must name its implementations, as those of {@link List} do. */
    @Test
    void noInternalClassThatAClassOfTheApiUsesUsesItInTurn() {
        List<String> cycles = PRODUCT.that(resideInAPackage(API)).stream()
                .filter(type -> !outermost(type).isInterface())
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> resideInAPackage(INTERNALS).test(use.getTargetClass()))
                .filter(use -> use.getTargetClass().getDirectDependenciesFromSelf().stream()
                        .anyMatch(back -> outermost(back.getTargetClass()).equals(outermost(use.getOriginClass()))))
                .map(Dependency::getDescription)
                .toList();
        assertThat(cycles).isEmpty();
    }

    @Test
    void transportStartsNoThread() {
        noClasses()
                .that()
                .resideInAPackage(TRANSPORT)
                .should()
                .dependOnClassesThat(belongToAnyOf(Thread.Builder.class, Executors.class, ForkJoinPool.class))
                .orShould()
                .callMethodWhere(describe("a thread or a task is started", ArchitectureTest::startsThread))
                .check(PRODUCT);
    }

    @Test
    void collectivesDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage(COLLECTIVES)
                .should()
                .dependOnClassesThat(NETWORKING
                        .or(resideInAnyPackage("java.io..", "java.nio.."))
                        .or(belongToAnyOf(Thread.class)))
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(PRODUCT);
    }

    @Test
    void runtimesStaticFieldsAreFinal() {
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .resideInAnyPackage(API, INTERNALS, TRANSPORT, COLLECTIVES)
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    /** Arrays pass, as the tables that they are here: class files do not show whether one is written to. */
    @Test
    void runtimesStaticFieldsHoldNothingThatChanges() {
        List<JavaField> constants = PRODUCT.that(resideInAnyPackage(API, INTERNALS)).stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .toList();
        assertThat(constants)
                .isNotEmpty()
                .filteredOn(ArchitectureTest::canChange)
                .isEmpty();
    }

    /** But for {@code MPI.Finalize}, which must know whether it would hide an exception, and what the dialects share. */
    @Test
    void programsAndCompatUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage(VALUES, CANNON, COMPAT, EXAMPLES)
                .should()
                .dependOnClassesThat(resideInAnyPackage(INTERNALS)
                        .and(DescribedPredicate.not(belongToAnyOf(WayOut.class).or(resideInAPackage(DIALECTS)))))
                .check(PRODUCT);
    }

    /** It is not on this class path, where its names would meet compat's. */
    @Test
    void mpjAndWhatTheDialectsShareUseOnlyThePublicApi() {
        DescribedPredicate<JavaClass> forbidden =
                NETWORKING.or(resideInAPackage(INTERNALS).and(DescribedPredicate.not(resideInAPackage(DIALECTS))));
        noClasses()
                .should()
                .dependOnClassesThat(forbidden)
                .check(new ClassFileImporter().importPath(Command.CHECKOUT.resolve("mpj/target/classes")));
        noClasses()
                .that()
                .resideInAPackage(DIALECTS)
                .should()
                .dependOnClassesThat(forbidden)
                .check(PRODUCT);
    }

    @Test
    void compatHasNoWayToCommunicateOfItsOwn() {
        noClasses()
                .that()
                .resideInAPackage(COMPAT)
                .should()
                .dependOnClassesThat(NETWORKING)
                .check(PRODUCT);
    }

    /** Its package "rank" runs in the ranks' own JVMs. */
    @Test
    void theLauncherCarriesNoMessages() {
        noClasses()
                .that()
                .resideInAPackage(LAUNCHER)
                .and()
                .resideOutsideOfPackage("..launcher.internal.rank")
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.tandem.internal.message", "..io.netty..")
                        .or(belongToAnyOf(Communicator.class, Span.class, Engine.class)))
                .check(PRODUCT);
    }

    @Test
    void nothingSetsAPropertyOfTheWholeJvm() {
        noClasses()
                .should()
                .callMethodWhere(describe(
                        "a system property may be set",
                        call -> call.getTargetOwner().isEquivalentTo(System.class)
                                && call.getName().matches("(set|clear)Propert.*|getProperties")))
                .check(PRODUCT);
    }

    @Test
    void onlyCannonUsesTheVectorApi() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CANNON)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(PRODUCT);
    }

    private static void usesNoInternalsBut(String user, String... doors) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat(resideInAPackage("io.tandem..internal..")
                        .and(DescribedPredicate.not(resideInAPackage(user).or(resideInAnyPackage(doors)))))
                .check(PRODUCT);
    }

    private static JavaClass outermost(JavaClass type) {
        return type.getEnclosingClass().map(ArchitectureTest::outermost).orElse(type);
    }

    private static boolean startsThread(JavaMethodCall call) {
        return (call.getTargetOwner().isAssignableTo(Thread.class)
                        && call.getName().startsWith("start"))
                || call.getName().endsWith("Async");
    }

    private static boolean canChange(JavaField field) {
        JavaClass type = field.getRawType().getBaseComponentType();
        if (type.isAssignableTo(Collection.class) || type.isAssignableTo(Map.class)) {
            return !isUnmodifiable(field);
        }
        return resideInAnyPackage("java.util.concurrent..", "..org.agrona..", "..org.jctools..")
                        .or(assignableTo(ThreadLocal.class))
                        .or(assignableTo(Appendable.class))
                        .test(type)
                || (resideInAPackage("io.tandem..").test(type)
                        && type.getAllFields().stream()
                                .filter(member -> !member.getOwner().isEquivalentTo(Enum.class))
                                .anyMatch(member -> !member.getModifiers().contains(JavaModifier.FINAL)));
    }

    private static boolean isUnmodifiable(JavaField field) {
        try {
            Field reflected = field.reflect();
            reflected.setAccessible(true);
            return reflected
                    .get(null)
                    .getClass()
                    .getName()
                    .matches("java.util.(ImmutableCollections|Collections.Unmodifiable).*");
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
