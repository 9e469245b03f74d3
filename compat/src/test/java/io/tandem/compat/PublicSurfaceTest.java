package io.tandem.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mpi.MPI;
import org.junit.jupiter.api.Test;

class PublicSurfaceTest {
    /** A method, as a class file names it. */
    private record Call(Class<?> receiver, String name, String descriptor) {
        boolean reaches(Class<?> type, Method method) {
            String methodDescriptor = MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                    .descriptorString();
            return type.isAssignableFrom(receiver)
                    && name.equals(method.getName())
                    && descriptor.equals(methodDescriptor);
        }
    }

    @Test
    void testsCallEveryMethodThatAProgramCan() throws Exception {
        List<Call> calls = new ArrayList<>();
        for (Path file : classFilesBeside(PublicSurfaceTest.class)) {
            for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                if (entry instanceof MemberRefEntry member
                        && member.owner().asInternalName().matches("(mpi|io/tandem/compat)/.*")) {
                    calls.add(new Call(
                            load(member.owner().asInternalName()),
                            member.name().stringValue(),
                            member.type().stringValue()));
                }
            }
        }
        Set<String> ofOtherContracts = Set.of("equals", "hashCode", "toString", "newData");
        List<Method> methods = new ArrayList<>();
        for (Class<?> type : apiClasses()) {
            Stream.of(type.getDeclaredMethods())
                    .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                    .filter(method -> !ofOtherContracts.contains(method.getName()) && !isCovariantBridge(method))
                    .forEach(methods::add);
        }
        assertThat(methods).hasSizeGreaterThan(400);
        assertThat(methods.stream()
                        .filter(method ->
                                calls.stream().noneMatch(call -> call.reaches(method.getDeclaringClass(), method))))
                .isEmpty();
    }

    /** Other JVM languages call through reflection, which refuses a member that a hidden class declares. */
    @Test
    void everyPublicMemberIsDeclaredByAPublicClass() throws Exception {
        for (Class<?> type : apiClasses()) {
            assertThat(Stream.<Member>concat(Stream.of(type.getMethods()), Stream.of(type.getFields())))
                    .allMatch(member ->
                            Modifier.isPublic(member.getDeclaringClass().getModifiers()));
        }
    }

    @Test
    void errorClassesAreDistinctAndEndAtLastCode() throws Exception {
        List<Integer> classes = new ArrayList<>();
        for (Field constant : MPI.class.getFields()) {
            if (constant.getName().startsWith("ERR_")) {
                classes.add(constant.getInt(null));
            }
        }
        assertThat(classes)
                .hasSize(59)
                .doesNotHaveDuplicates()
                .allMatch(code -> code > MPI.SUCCESS && code <= MPI.ERR_LASTCODE);
    }

    private static boolean isCovariantBridge(Method method) {
        return method.isBridge() && method.getName().matches("clone|i?[dD]up.*");
    }

    private static List<Class<?>> apiClasses() throws Exception {
        List<Class<?>> types = new ArrayList<>();
        for (Path file : classFilesBeside(MPI.class)) {
            types.add(load(ClassFile.of().parse(file).thisClass().asInternalName()));
        }
        types.removeIf(type -> !Modifier.isPublic(type.getModifiers()));
        return types;
    }

    private static List<Path> classFilesBeside(Class<?> type) throws Exception {
        try (Stream<Path> files = Files.list(
                Path.of(type.getResource(type.getSimpleName() + ".class").toURI())
                        .getParent())) {
            return files.filter(file -> file.toString().endsWith(".class")).toList();
        }
    }

    private static Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, MPI.class.getClassLoader());
    }
}
